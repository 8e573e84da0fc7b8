package dev.jumpq.audit.code;

import dev.jumpq.reports.model.Change.ChangeType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;

/** Compares two builds: accesses by method and field, and then whatever else was edited. */
public final class Differences {
  private final Inventory base;
  private final Inventory next;
  private final Renames renames;

  /** By the base's method. */
  private final Map<Routine, Edits> edits = new HashMap<>();

  /** The accesses that have no counterpart so far. */
  private final List<Access> gone = new ArrayList<>();

  private final List<Access> fresh = new ArrayList<>();
  private final List<Difference> found = new ArrayList<>();

  private final Map<Access, Access> successors = new HashMap<>();

  public Differences(Inventory base, Inventory next) {
    this.base = base;
    this.next = next;
    renames = new Renames(base, next);
    find();
  }

  /** In the order of the new build's code. */
  public List<Difference> list() {
    return List.copyOf(found);
  }

  /** What an access of the base has become, unless it is gone. */
  public Optional<Access> successorOf(Access before) {
    return Optional.ofNullable(successors.get(before));
  }

  private void find() {
    base.routines().forEach(routine -> gone.addAll(base.accessesOf(routine)));
    next.routines().forEach(routine -> fresh.addAll(next.accessesOf(routine)));
    Map<Routine, List<Place>> edited = new LinkedHashMap<>();
    for (Routine routine : next.routines()) {
      edited.put(routine, routine.places());
      Optional<Routine> old = renames.predecessorOf(routine);
      if (old.isPresent()) {
        Edits changes = new Edits(base, old.get(), next, routine, renames);
        edits.put(old.get(), changes);
        edited.put(routine, changes.places());
        compare(base.accessesOf(old.get()), next.accessesOf(routine));
      }
    }
    pairUp(gone, fresh)
        .forEach((after, before) -> add(before, after, "moved from " + before.place().routine()));
    gone.stream().filter(Access::isOrdered).forEach(this::addRemoved);
    fresh.stream()
        .filter(Access::isOrdered)
        .forEach(
            added ->
                found.add(
                    new Difference(
                        ChangeType.ADDED, null, added, added.place(), added.chain(), "")));
    edited.forEach(this::addEdits);
    List<Routine> order = next.routines();
    found.sort(
        Comparator.comparing(
            Difference::where,
            Comparator.nullsLast(
                Comparator.<Place>comparingInt(place -> order.indexOf(place.routine()))
                    .thenComparingInt(Place::index))));
  }

  private void compare(List<Access> before, List<Access> after) {
    Map<Access, Access> inOrder = new LinkedHashMap<>();
    Alignment.of(before, after, this::likeness)
        .forEach((old, current) -> inOrder.put(after.get(current), before.get(old)));
    gone.removeAll(inOrder.values());
    fresh.removeAll(inOrder.keySet());
    inOrder.forEach((current, old) -> add(old, current, ""));
    pairUp(before, after)
        .forEach((current, old) -> add(old, current, passed(old, current, inOrder, before, after)));
  }

  /** Ordered accesses weigh more, so that a plain one is what has moved past them. */
  private int likeness(Access before, Access after) {
    if (!sameValue(before, after)) {
      return 0;
    }
    return (before.isOrdered() || after.isOrdered() ? 6 : 2)
        + (before.mode() == after.mode() ? 1 : 0);
  }

  private boolean sameTarget(Access before, Access after) {
    return before.kind() == after.kind() && renames.of(before.field()).equals(after.field());
  }

  private boolean sameValue(Access before, Access after) {
    return sameTarget(before, after) && renames.of(before.constant()).equals(after.constant());
  }

  /** Pairs those that have no counterpart yet, the most alike first: old accesses by new ones. */
  private Map<Access, Access> pairUp(List<Access> before, List<Access> after) {
    List<BiPredicate<Access, Access>> rounds =
        List.of(
            (old, current) -> sameValue(old, current) && old.mode() == current.mode(),
            (old, current) -> sameTarget(old, current) && old.mode() == current.mode(),
            this::sameValue,
            this::sameTarget);
    Map<Access, Access> pairs = new LinkedHashMap<>();
    for (BiPredicate<Access, Access> alike : rounds) {
      for (Access current : after.stream().filter(fresh::contains).toList()) {
        Optional<Access> twin =
            before.stream()
                .filter(old -> alike.test(old, current) && gone.contains(old))
                .findFirst();
        if (twin.isPresent()) {
          pairs.put(current, twin.get());
          gone.remove(twin.get());
          fresh.remove(current);
        }
      }
    }
    return pairs;
  }

  /** What an access has moved past, unless it and all of that are plain. */
  private static String passed(
      Access old,
      Access current,
      Map<Access, Access> inOrder,
      List<Access> before,
      List<Access> after) {
    String passed = "";
    for (Map.Entry<Access, Access> other : inOrder.entrySet()) {
      boolean wasFirst = before.indexOf(old) < before.indexOf(other.getValue());
      boolean isFirst = after.indexOf(current) < after.indexOf(other.getKey());
      if (wasFirst != isFirst
          && (other.getKey().isOrdered() || (passed.isEmpty() && current.isOrdered()))) {
        passed = "now %s the %s".formatted(isFirst ? "before" : "after", other.getKey());
      }
    }
    return passed;
  }

  private void add(Access before, Access after, String movement) {
    successors.put(before, after);
    ChangeType kind =
        Access.covers(after.mode(), before.mode()) ? ChangeType.STRENGTHENED : ChangeType.WEAKENED;
    if (before.mode() == after.mode()) {
      kind = ChangeType.REORDERED;
      boolean sameMethod =
          renames
              .predecessorOf(after.place().routine())
              .equals(Optional.of(before.place().routine()));
      if (movement.isEmpty() || !(sameMethod || after.isOrdered())) {
        return;
      }
    }
    found.add(new Difference(kind, before, after, after.place(), after.chain(), movement));
  }

  private void addRemoved(Access removed) {
    Edits changes = edits.get(removed.place().routine());
    Place gap = changes == null ? null : changes.successorOf(removed.place());
    found.add(
        new Difference(
            ChangeType.REMOVED, removed, null, gap, Stream.ofNullable(gap).toList(), ""));
  }

  /** One for the method, unless each edit is on a line that has a difference of its own. */
  private void addEdits(Routine routine, List<Place> edited) {
    List<Place> mustRun = edited.stream().filter(this::matters).toList();
    List<Place> listed = found.stream().flatMap(each -> each.mustRun().stream()).toList();
    List<Place> unlisted =
        edited.stream()
            .filter(place -> listed.stream().noneMatch(other -> adjoin(place, other)))
            .toList();
    if (!unlisted.isEmpty()) {
      found.add(new Difference(ChangeType.EDITED, null, null, unlisted.get(0), mustRun, ""));
    }
  }

  private static boolean adjoin(Place one, Place other) {
    return one.equals(other)
        || (one.routine().equals(other.routine()) && one.line() > 0 && one.line() == other.line());
  }

  /** Initialisers have run for real, and the contract suite calls the methods that only look. */
  private boolean matters(Place place) {
    Routine routine = place.routine();
    return !routine.name().equals("<clinit>") && !next.onlyLooks(routine) && !onlyThrows(place);
  }

  /** Whether the code from here on does nothing but build an exception and throw it. */
  private boolean onlyThrows(Place start) {
    Routine routine = start.routine();
    for (int index = start.index(); index < routine.size(); index++) {
      AbstractInsnNode node = routine.instruction(index);
      Place place = new Place(routine, index);
      if (node.getOpcode() == Opcodes.ATHROW) {
        return true;
      } else if (node instanceof JumpInsnNode
          || (node.getOpcode() >= Opcodes.TABLESWITCH && node.getOpcode() <= Opcodes.RETURN)
          || next.hasEffect(place)) {
        break;
      }
    }
    return false;
  }
}
