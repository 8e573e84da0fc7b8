package dev.jumpq.harness.soak;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Rounds that are played outside the JVM, and judged here from their recorded calls. */
public record ReplayedTrial(SoakTrial original, Player player) implements SoakTrial {
  /**
   * One round to play.
   *
   * @param timed whether the calls need times from one counter, which orders the threads
   * @param closes whether a thread closes the queue in the middle
   */
  public record Plan(Setup setup, boolean timed, boolean closes, long seed) {}

  /** Plays a round with one consumer, which empties the queue at the end. */
  public interface Player {
    Played play(Session session, Plan plan) throws InterruptedException;
  }

  /** What came of a round. */
  public sealed interface Played {}

  /** Each thread's calls are in the order in which it made them. No two offers have one value. */
  public record Completed(List<Recorder.Call> calls) implements Played {}

  /**
   * A round that did not end.
   *
   * @param fault whether the queue is to blame
   */
  public record Aborted(boolean fault, boolean stalled, Consumer<Check.Builder> verdict)
      implements Played {}

  /** The workloads that need only offer, poll, peek, size, isEmpty and close. */
  public static List<ReplayedTrial> all(Player player) {
    return Stream.of(SoakSuite.CLOSE, SoakSuite.HISTORY, SoakSuite.TRAFFIC)
        .map(each -> new ReplayedTrial(each, player))
        .toList();
  }

  @Override
  public Map<Breach, Property> checks() {
    return original.checks();
  }

  @Override
  public List<Trait> needs() {
    return original.equals(SoakSuite.CLOSE) ? List.of(Trait.CLOSE) : List.of();
  }

  @Override
  public double weight() {
    return original.weight();
  }

  @Override
  public void run(Session session) throws InterruptedException {
    Rounds rounds = new Rounds(session, checks(), Breaches.ELEMENTS);
    HistoryTrial.Judge judge = new HistoryTrial.Judge(rounds.subject.leeway());
    SplittableRandom random = new SplittableRandom(session.seed());
    for (int round = 0; rounds.wantsAnother(); round++) {
      Setup setup = Setup.random(rounds.subject, random);
      // Only times show an overfilled queue, but the clock's fences can hide other faults.
      boolean timed = !original.equals(SoakSuite.TRAFFIC) || round % 2 == 0;
      Played played =
          player.play(
              session, new Plan(setup, timed, original.equals(SoakSuite.CLOSE), random.nextLong()));
      Breaches breaches = new Breaches();
      Target target =
          new Target(
              new ArrayDeque<>(),
              rounds.subject,
              setup,
              new Deliveries(setup, breaches, false),
              breaches);
      if (played instanceof Completed completed) {
        new CallReplay(target, completed.calls()).enter(timed);
        if (original.equals(SoakSuite.HISTORY)) {
          int lastTick = completed.calls().stream().mapToInt(Recorder.Call::end).max().orElse(0);
          judge.judge(new Recording(completed.calls(), lastTick + 1), target);
        }
      } else if (played instanceof Aborted aborted) {
        Check.Builder explained = session.check(properties().get(0));
        aborted.verdict().accept(explained);
        rounds.stop("a round did not end: " + explained.build().reason());
        if (aborted.fault()) {
          breaches
              .evidence()
              .put(aborted.stalled() ? Breach.STALL : Breach.EXCEPTION, aborted.verdict());
        }
      }
      rounds.enter(target);
    }
    if (original.equals(SoakSuite.HISTORY)) {
      judge.report(session, rounds);
    }
    rounds.reportTheRest();
  }
}
