package dev.jumpq.audit.code;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.reports.model.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a new build differs from its base.
 *
 * @param before the access in the base, if it is about one
 * @param after the access in the new build, if it is about one
 * @param where its place in the new build; null if its method is gone
 * @param mustRun the instructions that scenarios must run before it can be judged
 * @param detail what the kind leaves unsaid, such as what a store moved past; or nothing
 */
public record Difference(
    Change.ChangeType kind,
    @Nullable Access before,
    @Nullable Access after,
    @Nullable Place where,
    List<Place> mustRun,
    String detail) {

  /** The mode in the base; plain if there was no such access. */
  public Mode oldMode() {
    return before == null ? Mode.PLAIN : before.mode();
  }
}
