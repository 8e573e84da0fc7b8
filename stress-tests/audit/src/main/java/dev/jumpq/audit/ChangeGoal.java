package dev.jumpq.audit;

import dev.jumpq.audit.code.Access;
import dev.jumpq.audit.code.Difference;
import dev.jumpq.audit.code.Inventory;
import dev.jumpq.audit.code.Place;
import dev.jumpq.audit.code.Routine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One difference between two builds, and what scenarios must exercise to have tried it. */
final class ChangeGoal implements Goal {
  static final String ALONE =
      "no scenario runs it beside another thread that uses the same location";

  final Difference difference;
  private final BooleanSupplier open;
  private final Map<Routine, Integer> callers;

  /** A search that runs one of these runs the change. A helper's are left out: others call it. */
  private final List<Place> landmarks;

  ChangeGoal(Difference difference, Inventory inventory, BooleanSupplier open) {
    this.difference = difference;
    this.open = open;
    Place where = difference.where();
    callers = where == null ? Map.of() : inventory.leadingTo(where.routine());
    landmarks =
        Stream.concat(Stream.ofNullable(where), difference.edit().places().stream())
            .filter(place -> where != null && place.routine().equals(where.routine()))
            .toList();
  }

  @Override
  public boolean isOpen() {
    return open.getAsBoolean();
  }

  @Override
  public int distance(Footprint footprint) {
    Place where = difference.where();
    if (where == null || where.routine().initializes()) {
      // It shapes the state that every scenario starts from, or no place shows where it acts.
      return RAN;
    } else if (landmarks.stream().noneMatch(footprint::hasRun)) {
      return Goal.byCalls(callers, footprint);
    }
    Access after = difference.after();
    return (after == null ? footprint.hasShared(where.routine()) : footprint.hasShared(after))
        ? SHARED
        : RAN;
  }

  /**
   * What these searches have left untried, if anything.
   *
   * @param inBase the same searches on the base, which alone can show that a removal was exercised
   */
  Optional<String> gap(List<Footprint> searches, Supplier<Stream<Footprint>> inBase) {
    Predicate<Predicate<Footprint>> none = shown -> searches.stream().noneMatch(shown);
    Optional<String> missed =
        difference.places().stream()
            .filter(place -> none.test(search -> search.hasRun(place)))
            .reduce((inner, outer) -> outer)
            .map(Place::toString)
            .or(
                () ->
                    difference.edit().branches().stream()
                        .filter(branch -> none.test(search -> search.hasTaken(branch)))
                        .findFirst()
                        .map(Object::toString));
    if (missed.isPresent() || none.test(this::comesClose)) {
      return Optional.of("no scenario reaches " + missed.orElse("it"));
    }
    Access access = difference.after() != null ? difference.after() : difference.before();
    Place where = difference.where();
    Place was = difference.was();
    if (was != null && access == null) {
      return inBase.get().anyMatch(search -> search.hasRun(was))
          ? Optional.empty()
          : Optional.of("no scenario reaches it in the base");
    } else if (access != null) {
      Stream<Footprint> ownBuild = was == null ? searches.stream() : inBase.get();
      return ownBuild.anyMatch(search -> search.hasShared(access))
          ? Optional.empty()
          : Optional.of(ALONE);
    }
    return where != null
            && difference.edit().locking()
            && none.test(search -> search.hasRun(where) && search.hasShared(where.routine()))
        ? Optional.of(ALONE)
        : Optional.empty();
  }

  /** Whether a search ran the change's method or, for a class initialiser, read what that sets. */
  private boolean comesClose(Footprint search) {
    Place where = difference.where();
    return where == null
        || Goal.byCalls(callers, search) <= RAN + (where.routine().isClassInitializer() ? 2 : 1);
  }
}
