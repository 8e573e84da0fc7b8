package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.Mode;
import dev.jumpq.explorer.Site;

/** A site, numbered densely, with the mode that the policy gave it. */
public final class Access {
  public final int id;
  public final Site site;
  public final Mode mode;

  Access(int id, Site site, Mode mode) {
    this.id = id;
    this.site = site;
    this.mode = mode;
  }
}
