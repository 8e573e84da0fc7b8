package dev.jumpq.audit;

import dev.jumpq.audit.code.Access;
import dev.jumpq.audit.code.Branch;
import dev.jumpq.audit.code.Inventory;
import dev.jumpq.audit.code.Place;
import dev.jumpq.audit.code.Routine;
import dev.jumpq.explorer.model.CoverageListener;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Site;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What a search exercised of the audited code. One worker fills it. */
final class Footprint implements CoverageListener {
  /** Numbers all that the footprints of one build hold, so that each is only a set of bits. */
  static final class Numbering {
    private final Map<Object, Integer> numbers = new ConcurrentHashMap<>();
    private final AtomicInteger next = new AtomicInteger();

    int of(Object feature) {
      return numbers.computeIfAbsent(feature, unused -> next.getAndIncrement());
    }
  }

  /** An access, or a method with some access under it, used a location that another thread used. */
  private record Shared(Object code) {}

  /** A read saw another thread's write. */
  private record Reading(Place write, Place read) {}

  private final Inventory inventory;
  private final Numbering numbering;
  private final BitSet features = new BitSet();
  private final Set<Site> shared = Collections.newSetFromMap(new IdentityHashMap<>());

  Footprint(Inventory inventory, Numbering numbering) {
    this.inventory = inventory;
    this.numbering = numbering;
  }

  @Override
  public void ran(Frame instruction) {
    inventory.placeOf(instruction).ifPresent(this::add);
  }

  @Override
  public void jumped(Frame branch, int next) {
    inventory.placeOf(branch).ifPresent(place -> add(new Branch(place, next)));
  }

  @Override
  public void met(Site earlier, Site later) {
    shared.add(earlier);
    shared.add(later);
  }

  /** For a further search of the same probe to add to. */
  Footprint copy() {
    Footprint copy = new Footprint(inventory, numbering);
    addTo(copy.features);
    return copy;
  }

  /** Adds what only the search's result tells. */
  void complete(Exploration found, Set<BlindSpot> blindSpots) {
    // A paused schedule has no stale read and few interleavings, so it does not try an access.
    for (Site site : found.hasLimit(Limit.Cause.PAUSING) ? Set.<Site>of() : shared) {
      inventory.accessAt(site).ifPresent(access -> add(new Shared(access)));
      site.stack().stream()
          .flatMap(frame -> inventory.placeOf(frame).stream())
          .forEach(place -> add(new Shared(place.routine())));
    }
    shared.clear();
    for (Exploration.Link link : found.links()) {
      inventory
          .sourceOf(link.write())
          .flatMap(write -> inventory.sourceOf(link.read()).map(read -> new Reading(write, read)))
          .ifPresent(this::add);
    }
    blindSpots.forEach(this::add);
  }

  boolean hasRun(Place place) {
    return has(place);
  }

  boolean hasTaken(Branch branch) {
    return has(branch);
  }

  boolean hasEntered(Routine routine) {
    return has(new Place(routine, 0));
  }

  /** Whether it ran beside another thread that uses its location. A fence borrows its method's. */
  boolean hasShared(Access access) {
    return access.kind() == Access.AccessType.FENCE
        ? hasRun(access.place()) && hasShared(access.place().routine())
        : has(new Shared(access));
  }

  boolean hasShared(Routine routine) {
    return has(new Shared(routine));
  }

  /** How many of its features a union of footprints lacks. */
  int gainOver(BitSet known) {
    BitSet fresh = fingerprint();
    fresh.andNot(known);
    return fresh.cardinality();
  }

  /** Equal for footprints that hold the same. */
  BitSet fingerprint() {
    return (BitSet) features.clone();
  }

  void addTo(BitSet known) {
    known.or(features);
  }

  private void add(Object feature) {
    features.set(numbering.of(feature));
  }

  private boolean has(Object feature) {
    return features.get(numbering.of(feature));
  }
}
