package dev.jumpq.audit.code;

import dev.jumpq.explorer.bytecode.AccessMethod;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.reports.model.Spelled;
import java.util.List;

/**
 * An access or a fence in a subject's code. One that a helper makes counts once for each caller.
 *
 * @param chain the instruction that makes it, and then each call of a helper that leads there
 * @param field such as {@code producerIndex} or {@code Object[]}; empty for a fence
 * @param constant what a store writes, if that is null or a static field; otherwise empty
 */
public record Access(List<Place> chain, AccessType kind, Mode mode, String field, String constant) {

  /** What an access does. */
  public enum AccessType implements Spelled {
    LOAD,
    STORE,
    /** A CAS or another atomic read-modify-write. */
    UPDATE,
    FENCE
  }

  /** Where the subject's own logic asks for it. */
  public Place place() {
    return chain.get(chain.size() - 1);
  }

  public boolean isOrdered() {
    return mode != Mode.PLAIN;
  }

  /** The helper that the subject's logic calls for it, or nothing. */
  public String via() {
    return chain.size() == 1 ? "" : chain.get(chain.size() - 2).routine().name();
  }

  /** Such as {@code Object[] = JUMP}. */
  public String target() {
    return constant.isEmpty() ? field : field + " = " + constant;
  }

  /** The modes that Java offers below this one. None comes before one that it is stronger than. */
  public List<Mode> weakerModes() {
    List<Mode> offered =
        switch (kind) {
          case LOAD -> List.of(Mode.PLAIN, Mode.OPAQUE, Mode.ACQUIRE);
          case STORE -> List.of(Mode.PLAIN, Mode.OPAQUE, Mode.RELEASE);
          case UPDATE, FENCE -> List.of(Mode.PLAIN, Mode.ACQUIRE, Mode.RELEASE);
        };
    return offered.stream().filter(other -> other != mode && covers(mode, other)).toList();
  }

  /** Whether one mode promises all that another does. */
  public static boolean covers(Mode stronger, Mode weaker) {
    return stronger == weaker
        || stronger == Mode.VOLATILE
        || switch (weaker) {
          case PLAIN -> true;
          case OPAQUE -> stronger != Mode.PLAIN;
          case LOAD_LOAD -> stronger == Mode.ACQUIRE;
          case STORE_STORE -> stronger == Mode.RELEASE;
          default -> false;
        };
  }

  /** The mode that the explorer's site has if this access has {@code whole}. */
  public Mode modeOf(Site half, Mode whole) {
    return kind == AccessType.UPDATE
        ? AccessMethod.halfOf(whole, half.kind() == Site.SiteType.UPDATE_WRITE)
        : whole;
  }

  /** Whether a site under this access's instruction is the access, and no detail of the JDK's. */
  boolean accountsFor(Site site) {
    boolean sameKind =
        switch (site.kind()) {
          case READ -> kind == AccessType.LOAD || kind == AccessType.UPDATE;
          case WRITE -> kind == AccessType.STORE;
          case UPDATE_READ, UPDATE_WRITE -> kind == AccessType.UPDATE;
          case FENCE -> kind == AccessType.FENCE;
          default -> false;
        };
    return sameKind && site.mode() == modeOf(site, mode);
  }

  /** A mode as it reads for this kind of access. */
  public String nameOf(Mode other) {
    if (kind == AccessType.FENCE && (other == Mode.PLAIN || other == Mode.VOLATILE)) {
      return other == Mode.PLAIN ? "none" : "full";
    }
    return other.label();
  }

  /** Such as {@code release store of producerIndex}. */
  @Override
  public String toString() {
    return nameOf(mode) + " " + kind.id() + (field.isEmpty() ? "" : " of " + target());
  }
}
