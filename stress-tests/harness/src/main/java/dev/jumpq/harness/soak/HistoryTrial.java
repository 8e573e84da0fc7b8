package dev.jumpq.harness.soak;

import dev.jumpq.harness.history.CallType;
import dev.jumpq.harness.history.Decision;
import dev.jumpq.harness.history.HistoryChecker;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.soak.Recorder.Call;
import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;

/**
 * Records rounds and gives them to the history checker. A call that changes nothing can be left out
 * of a history without making it wrong, which is how each check sees its own calls only.
 */
record HistoryTrial(double weight) implements SoakTrial {
  private static final Duration TIME_TO_DECIDE = Duration.ofSeconds(10);
  private static final List<Breach> FAULTS =
      List.of(Breach.HISTORY, Breach.HISTORY_IS_EMPTY, Breach.HISTORY_SIZE);
  private static final Set<CallType> CHANGES =
      EnumSet.of(CallType.OFFER, CallType.OFFER_FULL, CallType.POLL);

  @Override
  public Map<Breach, Property> checks() {
    Map<Breach, Property> checks = SoakTrial.checks("history", FAULTS);
    Breach.DELIVERY.forEach(fault -> checks.put(fault, checks.get(Breach.HISTORY)));
    return checks;
  }

  @Override
  public void run(Session session) throws InterruptedException, ExecutionException {
    Rounds rounds = new Rounds(session, checks(), Breaches.ELEMENTS);
    Judge judge = new Judge(session.subject().leeway());
    while (rounds.wantsAnother()) {
      Round round = rounds.run(CallMix.TRAFFIC.within(rounds.subject), Recorder::new);
      if (round.isComplete()) {
        judge.judge(((Recorder) round.target.queue()).recording(), round.target);
      }
      rounds.enter(round.target);
    }
    judge.report(session, rounds);
    rounds.reportTheRest();
  }

  private static Breach faultOf(Call call) {
    return switch (call.op()) {
      case SIZE -> Breach.HISTORY_SIZE;
      case EMPTY, NOT_EMPTY -> Breach.HISTORY_IS_EMPTY;
      default -> Breach.HISTORY;
    };
  }

  static final class Judge {
    private final Leeway leeway;

    /** For each fault, the worst verdict on a history. */
    private final Map<Breach, Verdict> verdicts = new EnumMap<>(Breach.class);

    /** Why overlapping sizes are not known to be linearizable, or empty. */
    private String estimate = "";

    Judge(Leeway leeway) {
      this.leeway = leeway;
    }

    void judge(Recording recording, Target target) {
      target.breaches().count("calls", recording.calls().size());
      // One search decides all three checks, for as long as the queue is exact in everything.
      if (estimate.isEmpty()
          && !verdicts.containsValue(Verdict.FAIL)
          && decide(recording, call -> true, target).verdict() == Verdict.PASS) {
        FAULTS.forEach(fault -> verdicts.putIfAbsent(fault, Verdict.PASS));
        return;
      }
      Decision changesAlone = decide(recording, call -> false, target);
      if (changesAlone.verdict() != Verdict.PASS) {
        enter(Breach.HISTORY, changesAlone, target);
        return;
      }
      Predicate<Call> besideChange = recording.overlaps(CHANGES);
      Predicate<Call> exact = call -> call.op() != CallType.SIZE || !besideChange.test(call);
      for (Breach fault : FAULTS) {
        if (verdicts.get(fault) != Verdict.FAIL) {
          Predicate<Call> own = call -> faultOf(call) == fault;
          enter(fault, decide(recording, own.and(exact), target), target);
        }
      }
      if (estimate.isEmpty()) {
        estimate = decide(recording, call -> call.op() == CallType.SIZE, target).reason();
      }
    }

    private Decision decide(Recording recording, Predicate<Call> wanted, Target target) {
      int capacity = target.setup().capacity();
      return HistoryChecker.check(
          recording.with(wanted),
          capacity == Subject.UNBOUNDED ? HistoryChecker.UNBOUNDED : capacity,
          leeway,
          TIME_TO_DECIDE);
    }

    private void enter(Breach fault, Decision decision, Target target) {
      verdicts.merge(fault, decision.verdict(), Verdict::worse);
      if (decision.verdict() == Verdict.FAIL) {
        target.breaches().add(fault, decision::applyTo);
      }
    }

    void report(Session session, Rounds rounds) {
      for (Breach fault : FAULTS) {
        session.report(qualify(fault, rounds.unfailed(rounds.propertyOf(fault))));
      }
    }

    /** Holds a check back from a pass if its histories were not all decided. */
    private Check.Builder qualify(Breach fault, Check.Builder check) {
      if (!verdicts.containsKey(fault)) {
        return check.inconclusive("no round was complete, with its offers and polls in order");
      }
      if (verdicts.get(fault) == Verdict.INCONCLUSIVE) {
        return check.inconclusive("the checker could not decide a history in time");
      }
      if (fault == Breach.HISTORY_SIZE) {
        check.note(
            estimate.isEmpty()
                ? "Sizes beside offers and polls were linearizable too."
                : "Beside offers and polls, take size as an estimate: " + estimate + ".");
      }
      return check;
    }
  }
}
