package dev.jumpq.explorer.litmus;

import dev.jumpq.explorer.litmus.MemoryEvent.Sort;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The memory model as conditions on whole relations. It is RC11 (Lahav and others, PLDI 2017),
 * whose names it keeps, with the changes that Java needs. {@link Reference} builds only executions
 * with no cycle in {@code po} and {@code rf}, so that axiom is not here.
 */
final class ReferenceModel {
  private final List<MemoryEvent> events;
  private final Relation po;
  private final Relation rf;
  private final Relation sameLocation;
  private final Relation mo;
  private final Relation rb;
  private final Relation fences;
  private final Relation hb;

  private ReferenceModel(List<MemoryEvent> events) {
    this.events = events;
    po = pairs((a, b) -> a.thread == b.thread && a.index < b.index);
    rf = pairs((a, b) -> b.source == a);
    Relation accesses = only(e -> e.reads() || e.writes());
    sameLocation = accesses.then(pairs(ReferenceModel::nameOneLocation)).then(accesses);
    mo = sameLocation.and(pairs((a, b) -> a.writes() && a.rank < b.rank));
    rb = sameLocation.and(pairs((a, b) -> a != b && a.reads() && a.sourceRank() < b.rank));
    fences = only(e -> e.is(Sort.FENCE));
    hb = po.or(synchronizesWith()).repeated();
  }

  static boolean allows(List<MemoryEvent> events) {
    ReferenceModel model = new ReferenceModel(events);
    return model.isCoherent() && model.ordersVolatiles() && model.honoursFinalFields();
  }

  private Relation synchronizesWith() {
    // Only an update both reads and writes, so only updates continue a release sequence.
    Relation releaseToAcquire =
        only(MemoryEvent::releases)
            .then(fences.then(po).optional())
            .then(rf.repeated())
            .then(po.then(fences).optional())
            .then(only(MemoryEvent::acquires));
    // JLS 17.4.4: a volatile write synchronizes with every later volatile read of its variable.
    Relation volatiles = only(e -> e.is(Strength.VOLATILE));
    Relation toLaterReads = volatiles.then(mo).then(volatiles).then(rf).then(volatiles);
    // A read of an object that no other thread can reach yet orders nothing.
    return releaseToAcquire.or(toLaterReads).then(only(e -> !e.place().unshared()));
  }

  private boolean isCoherent() {
    Relation barriers = fences.or(only(e -> e.acquires() && !e.place().unshared()));
    // An update never goes back on an earlier read, even if it fails.
    Relation mayGoBackwards =
        po.and(
                pairs(
                    (a, b) ->
                        !a.writes()
                            && b.is(Sort.READ)
                            && !a.acquires()
                            && (a.isPlain() || b.isPlain())))
            .minus(po.then(barriers).then(po));
    // An update that is not next to its source makes a cycle in eco.
    Relation eco = eco();
    return eco.isIrreflexive() && hb.minus(mayGoBackwards).then(eco).isIrreflexive();
  }

  private boolean ordersVolatiles() {
    // A volatile write is in the synchronization order even before its object is published.
    Relation ordering = only(e -> !e.isPlain() && (e.writes() || !e.place().unshared()));
    Relation elsewhere = ordering.then(po.minus(sameLocation)).then(ordering);
    Relation scb = po.or(elsewhere.then(hb).then(elsewhere)).or(hb.and(sameLocation)).or(mo).or(rb);
    Relation sc = ordering.and(only(e -> e.is(Strength.VOLATILE) || e.is(Strength.PERMIT)));
    Relation full = sc.and(fences);
    Relation base = sc.or(full.then(hb)).then(scb).then(sc.or(hb.then(full)));
    Relation betweenFences = full.then(hb.or(hb.then(eco()).then(hb))).then(full);
    return base.or(betweenFences).repeated().isIrreflexive();
  }

  /**
   * JLS 17.5.1: if a freeze happens before an action from which a memory chain leads to a read of
   * the frozen field, then that read, and each read that goes through its result, misses no write
   * that happens before the freeze.
   */
  private boolean honoursFinalFields() {
    if (events.stream().noneMatch(e -> e.is(Sort.FREEZE))) {
      return true;
    }
    Relation address = pairs((a, b) -> a.thread == b.thread && a.index == b.place().address());
    Relation data = pairs((a, b) -> a.thread == b.thread && a.index == b.request.data());
    Relation toNextRead = address.or(address.or(data).then(rf));
    Relation memoryChain = rf.optional().then(toNextRead.repeated().optional()).then(address);
    Relation freezeToRead =
        hb.then(memoryChain).and(pairs((a, b) -> a.is(Sort.FREEZE) && nameOneLocation(a, b)));
    return hb.then(freezeToRead).then(address.repeated().optional()).then(rb).isIrreflexive();
  }

  private Relation eco() {
    return rf.or(mo).or(rb).repeated();
  }

  private static boolean nameOneLocation(MemoryEvent a, MemoryEvent b) {
    return a.place().location().equals(b.place().location());
  }

  private Relation pairs(BiPredicate<MemoryEvent, MemoryEvent> holds) {
    return Relation.of(events, holds);
  }

  private Relation only(Predicate<MemoryEvent> holds) {
    return Relation.on(events, holds);
  }
}
