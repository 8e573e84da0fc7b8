package dev.jumpq.harness.soak;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Asks the collector whether queues that real threads have emptied still hold an element. */
final class GarbageTrial implements SoakTrial {
  /** A subject's queues may be large, and each is kept until the end. */
  private static final int MOST_QUEUES = 32;

  private static final int COLLECTIONS = 3;

  private record Emptied(Queue<Object> queue, WeakReference<Object> tag, String where) {}

  @Override
  public Map<Breach, Property> checks() {
    return Map.of(Breach.RETAINED, new Property("garbage.elements", Breach.RETAINED.promise));
  }

  @Override
  public void run(Session session) throws InterruptedException, ExecutionException {
    Rounds rounds = new Rounds(session, checks(), Breaches.ELEMENTS);
    List<CallMix> mixes =
        Stream.of(CallMix.TRAFFIC, CallMix.BATCH, CallMix.BLOCKING)
            .filter(mix -> mix.absence(rounds.subject).isEmpty())
            .map(mix -> mix.within(rounds.subject))
            .toList();
    List<Emptied> queues = new ArrayList<>();
    for (int turn = 0; rounds.wantsAnother() && queues.size() < MOST_QUEUES; turn++) {
      useAndEmpty(rounds, mixes.get(turn % mixes.size()), queues);
    }
    session.report(judge(rounds.unfailed(properties().get(0)), queues));
  }

  /** A method of its own, so that no frame refers to the round afterwards. */
  private static void useAndEmpty(Rounds rounds, CallMix mix, List<Emptied> queues)
      throws InterruptedException, ExecutionException {
    Round round = rounds.run(mix, UnaryOperator.identity());
    rounds.enter(round.target);
    Target target = round.target;
    // An element that was never delivered has a right to be there.
    if (round.isComplete() && target.deliveries().received() == target.deliveries().accepted()) {
      String where =
          "After %s calls, with %s.".formatted(mix.name(), target.setup().describe(rounds.subject));
      queues.add(new Emptied(target.queue(), new WeakReference<>(target.deliveries().tag), where));
    }
  }

  private static Check.Builder judge(Check.Builder check, List<Emptied> queues) {
    if (queues.isEmpty()) {
      return check.inconclusive("no round ended with every element delivered");
    }
    WeakReference<Object> canary = new WeakReference<>(new Object());
    List<Emptied> holding = queues;
    try {
      for (int turn = 0; turn < COLLECTIONS && !holding.isEmpty(); turn++) {
        System.gc();
        holding = queues.stream().filter(queue -> !queue.tag().refersTo(null)).toList();
      }
    } finally {
      Reference.reachabilityFence(queues);
    }
    if (holding.isEmpty()) {
      return check;
    }
    return canary.refersTo(null)
        ? check
            .fail(
                "%d of %d emptied queues keep a consumed element from the collector"
                    .formatted(holding.size(), queues.size()))
            .note(holding.get(0).where())
            .symptom(Symptom.of(SymptomType.WRONG_RESULT, ""))
        : check.inconclusive("System.gc() does not collect in this JVM");
  }
}
