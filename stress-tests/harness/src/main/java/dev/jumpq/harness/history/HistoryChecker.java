package dev.jumpq.harness.history;

import static dev.jumpq.harness.history.RecordedHistory.NONE;

import dev.jumpq.harness.history.Excerpts.Excerpt;
import dev.jumpq.harness.history.OrderSearch.Outcome;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.reports.model.Verdict;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides exactly whether a history is linearizable, or says that time ran out. */
public final class HistoryChecker {
  /** The capacity of a queue that never refuses an offer. */
  public static final long UNBOUNDED = Long.MAX_VALUE;

  /** The fewest steps that the search is stuck for before a conflict is looked for. */
  private static final long FIRST_PATIENCE = 20_000;

  private static final Decision OUT_OF_TIME =
      new Decision(
          Verdict.INCONCLUSIVE,
          "the budget ran out before an order was found or ruled out",
          List.of("More --budget, a finer clock or fewer overlapping calls may decide it."),
          null);

  private final RecordedHistory history;
  private final long capacity;
  private final Deadline deadline;
  private final Explanation explanation;

  private HistoryChecker(RecordedHistory history, long capacity, Deadline deadline) {
    this.history = history;
    this.capacity = capacity;
    this.deadline = deadline;
    explanation = new Explanation(history, capacity);
  }

  /**
   * Checks a history against a FIFO queue that begins empty.
   *
   * @param capacity at least 1, or {@link #UNBOUNDED}
   * @param budget how long to search before the verdict is inconclusive
   */
  public static Decision check(
      RecordedHistory history, long capacity, Leeway leeway, Duration budget) {
    if (capacity < 1) {
      throw new IllegalArgumentException("capacity must be at least 1, not " + capacity);
    }
    HistoryChecker checker = new HistoryChecker(history, capacity, Deadline.after(budget));
    Decision wrong = checker.findWrongResult();
    if (wrong != null) {
      return wrong;
    }
    if (history.isPlain() && !leeway.relaxed()) {
      return checker.decide();
    }
    Allowances allowances = new Allowances(history, leeway);
    return history.closes()
        ? checker.decideWithClose(allowances)
        : checker.decide(allowances, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  private Decision decide() {
    CallOrder calls = CallOrder.of(history, capacity);
    return withNoteOnThreads(search(calls), calls);
  }

  private Decision decide(Allowances allowances, long acceptedBy, long refusedFrom) {
    HistoryChecker rest =
        new HistoryChecker(
            history.binding(allowances, acceptedBy, refusedFrom), capacity, deadline);
    Decision wrong = rest.findWrongResult();
    return wrong == null ? rest.decide() : wrong;
  }

  /** The history passes if it does with the queue closed at any one instant. */
  private Decision decideWithClose(Allowances allowances) {
    Closing closing = new Closing(history);
    String close = explanation.name(closing.firstClose);
    int late = closing.lateOffer();
    if (late != NONE) {
      return explanation.wrongResult(
          "began after " + close + " had ended", late, closing.firstClose);
    }
    long[] instants = closing.instants();
    // This gives every call the benefit of the doubt, so a failure holds for each instant.
    Decision decision = decide(allowances, instants[instants.length - 1], instants[0]);
    if (decision.verdict() == Verdict.PASS && instants.length > 1) {
      for (long instant : instants) {
        decision =
            OrderSearch.isTimeUp(deadline) ? OUT_OF_TIME : decide(allowances, instant, instant);
        if (decision.verdict() != Verdict.FAIL) {
          break;
        }
      }
    }
    return decision.verdict() == Verdict.FAIL
        ? decision.withNote(
            "An offer that was accepted beside "
                + close
                + " is shown as ending when the queue closed.")
        : decision;
  }

  private @Nullable Decision findWrongResult() {
    int[] pollOf = CallOrder.filled(history.count, NONE);
    for (int call = 0; call < history.count; call++) {
      CallType op = history.op(call);
      int offer = history.offerOf[call];
      if (op.returnsElement() && offer == NONE) {
        return explanation.wrongResult("returned a value that no accepted offer added", call);
      } else if (op == CallType.POLL) {
        int earlier = pollOf[offer];
        if (earlier != NONE) {
          return explanation.wrongResult(
              "removed the same element as " + explanation.name(earlier), call, offer, earlier);
        }
        pollOf[offer] = call;
      } else if (op == CallType.SIZE && history.value[call] < 0) {
        return explanation.wrongResult("is negative", call);
      } else if (op == CallType.SIZE && history.value[call] > capacity) {
        return explanation.wrongResult("is above the capacity of " + capacity, call);
      } else if (op == CallType.OFFER_FULL && capacity == UNBOUNDED && !history.closes()) {
        return explanation.wrongResult(
            "was refused by an unbounded queue; for a bounded one, give --capacity", call);
      }
    }
    return null;
  }

  /**
   * Ruling out every order of the whole history would revisit all that came before the fault. So a
   * search that is stuck takes turns with searches of the calls around the place, with more effort
   * each time.
   */
  private Decision search(CallOrder calls) {
    OrderSearch search = new OrderSearch(calls);
    Conflicts conflicts = null;
    for (long patience = FIRST_PATIENCE + calls.count / 16; ; patience *= 2) {
      Outcome outcome = search.run(patience, deadline);
      if (outcome == Outcome.FOUND) {
        OrderReplay.confirm(history, capacity, calls, search.order());
        return new Decision(Verdict.PASS, "", List.of(), null);
      }
      if (outcome == Outcome.UNDECIDED && OrderSearch.isTimeUp(deadline)) {
        return OUT_OF_TIME;
      }
      if (conflicts == null) {
        conflicts = new Conflicts(search, deadline);
      }
      Excerpt conflict = conflicts.nearObstacle(patience);
      if (conflict == null && outcome == Outcome.IMPOSSIBLE) {
        conflict = conflicts.everything();
      }
      if (conflict != null) {
        return explanation.conflict(calls, conflicts.shrink(conflict), search.obstacle().due());
      }
    }
  }

  private Decision withNoteOnThreads(Decision decision, CallOrder calls) {
    for (int call = 0; call < calls.count; call++) {
      if (calls.thread[call] == NONE) {
        return decision.withNote(
            "Calls of thread \"%s\" overlap, so only their times order them."
                .formatted(history.threadNames.get(history.thread[calls.origin[call]])));
      }
    }
    return decision;
  }
}
