package dev.jumpq.harness.contract;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.spec.Caller;
import dev.jumpq.harness.spec.Item;
import dev.jumpq.harness.spec.Notation;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Payload;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * What stays reachable once elements have been taken out. A dead node that still points to the next
 * matters although nothing points to it: once it is in the old generation, every young collection
 * takes it for alive, and with it each node that the queue has used since.
 *
 * @param way the end of the checks' names
 */
record RetentionTrial(String way, List<Removal> removals) implements Trial {
  private static final Start EMPTY = new Start(4, 32, 0, 0);

  /** For an expression that fixes its chunk size: more than the sizes that are in common use. */
  private static final int LARGE_BACKLOG = 10_000;

  private static final int ROUNDS = 8;

  /** Its calls are in the {@link Notation}, and take out at least the oldest element. */
  private record Removal(String name, String calls) {}

  static List<RetentionTrial> all() {
    return List.of(
        new RetentionTrial("AfterPoll", List.of(new Removal("poll", "poll"))),
        new RetentionTrial(
            "AfterOtherRemovals",
            List.of(
                new Removal("peek and poll", "peek poll"),
                new Removal("clear", "clear"),
                new Removal("remove(Object)", "remove=1"),
                new Removal("take", "take"),
                new Removal("relaxedPoll", "relaxedPoll"),
                new Removal("drain", "drain:" + LARGE_BACKLOG),
                new Removal("drainTo", "drainTo:" + LARGE_BACKLOG))));
  }

  @Override
  public List<Property> properties() {
    String by = String.join(", ", removals.stream().map(Removal::name).toList());
    return List.of(
        new Property(
            "memory.elements" + way,
            "The queue keeps no reference to an element that has left it, by: " + by + "."),
        new Property(
            "memory.nodes" + way,
            "Neither the queue nor a node or chunk that it has used up keeps a growing chain of later ones alive, when elements leave by: "
                + by
                + "."));
  }

  @Override
  public void run(Session session) throws InterruptedException {
    Check.Builder elements = session.check(properties().get(0)).pass();
    Check.Builder nodes = session.check(properties().get(1)).pass();
    int lacking = 0;
    // The loop runs backwards, so that the first removal's failure is the one that stays.
    for (int i = removals.size() - 1; i >= 0; i--) {
      Traffic traffic = new Traffic(session, removals.get(i));
      if (traffic.script.isSupportedBy(session.subject())) {
        traffic.keptElements().ifPresent(elements::fail);
        traffic.keptNodes().ifPresent(nodes::fail);
      } else {
        String note = "Not tried, because the queue lacks it: " + removals.get(i).name();
        Stream.of(elements, nodes).forEach(check -> check.note(note));
        lacking++;
      }
    }
    if (lacking == removals.size()) {
      Stream.of(elements, nodes)
          .forEach(check -> check.notSupported("the queue has none of these removals"));
    }
    session.report(elements);
    session.report(nodes);
  }

  /** One queue, filled and emptied in rounds. */
  private static final class Traffic {
    private final Session session;
    private final Removal removal;
    private final Script script;
    private final Queue<Object> queue;
    private final int backlog;

    Traffic(Session session, Removal removal) {
      Subject subject = session.subject();
      this.session = session;
      this.removal = removal;
      this.script = Notation.read(EMPTY, removal.calls());
      this.queue = EMPTY.build(subject, Payload.ITEMS);
      this.backlog =
          Math.min(
              subject.capacity(EMPTY.capacity()),
              subject.takesChunk() ? EMPTY.capacity() : LARGE_BACKLOG);
    }

    Optional<String> keptElements() throws InterruptedException {
      for (int count : List.of(1, 2, EMPTY.chunk() + 1, backlog)) {
        empty(fill(count));
        long kept =
            ObjectGraph.reachableFrom(List.of(queue)).stream()
                .filter(Item.class::isInstance)
                .count();
        if (kept > 0) {
          return Optional.of(
              "emptied by %s, the queue still refers to %d of its elements"
                  .formatted(removal.name(), kept));
        }
      }
      return Optional.empty();
    }

    Optional<String> keptNodes() throws InterruptedException {
      int held = fill(backlog);
      List<Object> tenured = ObjectGraph.reachableFrom(List.of(queue));
      empty(held);
      int early = aliveAfterRounds(tenured);
      int late = aliveAfterRounds(tenured);
      // A chain gains at least a link in each round. Pools and rings come and go by a few objects.
      return late - early < ROUNDS
          ? Optional.empty()
          : Optional.of(
              "with %s, what the queue was once made of keeps %d objects alive after %d more elements, and %d after %d"
                  .formatted(removal.name(), early, ROUNDS * backlog, late, 2 * ROUNDS * backlog));
    }

    private int aliveAfterRounds(List<Object> tenured) throws InterruptedException {
      for (int round = 0; round < ROUNDS; round++) {
        empty(fill(backlog));
      }
      return ObjectGraph.reachableFrom(tenured).size();
    }

    private int fill(int count) {
      int added = 0;
      while (added < count && queue.offer(new Item(1))) {
        added++;
      }
      return added;
    }

    private void empty(int held) throws InterruptedException {
      session.progress();
      Caller caller = new Caller(queue, session.subject().adapter(), Payload.ITEMS);
      boolean canAsk = session.subject().has(Trait.IS_EMPTY);
      for (int left = held; left > 0 && !(canAsk && queue.isEmpty()); left--) {
        for (Operation call : script.threads().get(0)) {
          caller.perform(call);
        }
      }
    }
  }
}
