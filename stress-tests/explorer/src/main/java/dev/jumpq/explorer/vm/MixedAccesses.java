package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The accesses to one cell that are wider or narrower than it. While happens-before orders them
 * with the cell's other accesses, no thread can tell how they are modelled. So the search reports
 * each pair that it leaves unordered, and this class decides what that costs.
 */
public final class MixedAccesses {
  private final Machine machine;
  private final Instance object;

  /** The atomic accesses of which this cell is a piece, with all that they span. */
  private final Map<NumberedSite, Cells.Span> wider = new ConcurrentHashMap<>();

  private final Set<NumberedSite> narrower = ConcurrentHashMap.newKeySet();

  private MixedAccesses(Machine machine, Instance object) {
    this.machine = machine;
    this.object = object;
  }

  /** Records how an operation fits its cell, unless it fits exactly. */
  static void record(Machine machine, Op op, RawMemory.Piece piece) {
    Location location = op.location();
    if (piece.isPartial() || piece.isSplit()) {
      MixedAccesses mixed;
      synchronized (location) {
        mixed =
            Objects.requireNonNullElseGet(
                location.mixed, () -> new MixedAccesses(machine, location.object));
        location.mixed = mixed;
      }
      if (piece.isPartial()) {
        mixed.narrower.add(op.access());
      } else {
        mixed.wider.merge(
            op.access(), piece.atom(), (one, other) -> one.bytes() > other.bytes() ? one : other);
      }
    }
  }

  /**
   * Takes two accesses, the earlier of which does not happen before the start of the later.
   *
   * @param conflict whether either writes
   */
  public void noteConcurrent(Node earlier, Node later, boolean conflict) {
    if (isOverordered(earlier, conflict) || isOverordered(later, conflict)) {
      machine.limits.add(
          Limit.Cause.MIXED_WIDTHS,
          "accesses of different widths meet in one word, and were ordered as if each took all of it",
          later);
    }
    Cells.Span first = wider.get(earlier.op.access());
    Cells.Span second = wider.get(later.op.access());
    // Plain accesses to the parts of a word may be reordered anyway, so one that tears adds
    // nothing.
    boolean ordered = earlier.mode != Mode.PLAIN || later.mode != Mode.PLAIN;
    if (conflict && (ordered || (first != null && second != null))) {
      for (Cells.Span atom : new Cells.Span[] {first, second}) {
        if (atom != null && machine.setUp.cells.fuse(object, atom)) {
          machine.outdate();
        }
      }
    }
  }

  /**
   * A cell has one coherence order, which its separate parts need not share. A plain read may go
   * backwards in it, and an acquiring read is ordered in any case, so those two lose nothing.
   */
  private boolean isOverordered(Node access, boolean conflict) {
    return access.type == Op.Type.MERGE
        || (conflict && access.mode == Mode.OPAQUE && narrower.contains(access.op.access()));
  }
}
