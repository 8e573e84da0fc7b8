package dev.jumpq.audit;

import dev.jumpq.audit.code.Access;
import dev.jumpq.explorer.model.Mode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An access in a mode below its own. */
public record Weakening(Access access, Mode mode) {
  /** The weakest first. */
  public static List<Weakening> of(Access access) {
    return access.weakerModes().stream().map(mode -> new Weakening(access, mode)).toList();
  }

  static Map<Access, Mode> modes(Collection<Weakening> weakenings) {
    return weakenings.stream().collect(Collectors.toMap(Weakening::access, Weakening::mode));
  }

  /** Those that go furthest. An update has two, where acquire and release are each enough. */
  static List<Weakening> weakest(Collection<Weakening> all) {
    return all.stream()
        .filter(
            each -> all.stream().noneMatch(other -> !other.equals(each) && other.includes(each)))
        .toList();
  }

  /** Whether it allows every execution that the other allows. */
  boolean includes(Weakening other) {
    return access.equals(other.access) && Access.covers(other.mode, mode);
  }

  /** Whether it is a plain load or store, which can race. */
  boolean isBare() {
    return mode == Mode.PLAIN
        && (access.kind() == Access.AccessType.LOAD || access.kind() == Access.AccessType.STORE);
  }

  String modeName() {
    return access.nameOf(mode);
  }
}
