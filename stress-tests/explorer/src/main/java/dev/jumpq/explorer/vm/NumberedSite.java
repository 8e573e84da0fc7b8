package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;

/** A site, numbered densely, with the mode that the policy gave it. */
public final class NumberedSite {
  public final int id;
  public final Site site;
  public final Mode mode;

  NumberedSite(int id, Site site, Mode mode) {
    this.id = id;
    this.site = site;
    this.mode = mode;
  }
}
