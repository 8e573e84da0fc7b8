package dev.jumpq.explorer.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.immutables.value.Value;

/**
 * Something wrong, with the shortest execution found that shows it.
 *
 * @param summary one line: the outcome id, the exception, where threads wait, or the judge's words
 * @param meaning what the test says of a forbidden outcome, or ""
 * @param threads the names that {@link Step#thread()} indexes
 * @param initial what the locations that matter held at the start, such as {@code head = null}
 * @param steps in an order that is as near to an interleaving as the execution allows. Accesses to
 *     memory that only one thread used, or that nobody wrote, are left out unless they hold a
 *     result. A hang ends with a {@link Step.StepType#STUCK} step for each unfinished thread
 * @param schedule the search's decisions in that execution, for {@link Options#withSchedule}
 */
@Value.Builder
public record Violation(
    Identity identity,
    String summary,
    String meaning,
    List<String> threads,
    List<String> initial,
    List<Step> steps,
    List<Integer> schedule,
    Reach reach)
    implements WithViolation {

  /**
   * On which machines a violation occurs.
   *
   * @param model the strongest model in which it was found, which allows its counterexample
   * @param possible the strongest model that no search has ruled out
   */
  public record Reach(MemoryModel model, MemoryModel possible) {
    /** One sentence. */
    public String note() {
      return possible == model
          ? "The strongest model that shows it is %s (%s).".formatted(model.id(), model.reach())
          : "The strongest model that was seen to show it is %s (%s); no search has ruled out %s."
              .formatted(model.id(), model.reach(), possible.id());
    }
  }

  /** The same, once it is known that no model stronger than this one shows it. */
  public Violation ruledOutAbove(MemoryModel bound) {
    MemoryModel possible = reach.model.isStrongerThan(bound) ? reach.model : bound;
    return reach.possible.isStrongerThan(possible)
        ? withReach(new Reach(reach.model, possible))
        : this;
  }

  /** Why an execution is wrong. */
  public enum ViolationType {
    /** The summary is the outcome's id. */
    FORBIDDEN_OUTCOME,
    HANG,
    EXCEPTION,
    /** A scenario's judge rejected the history. */
    REJECTED_HISTORY
  }

  /**
   * What makes two violations of one scenario the same fault, in any build of its code. It has no
   * source positions, which any edit moves.
   *
   * @param threads the thread that throws, or those that wait for ever
   * @param value the outcome's id, which lists a history's results, or the exception
   */
  public record Identity(ViolationType kind, List<Integer> threads, String value) {}

  public ViolationType kind() {
    return identity.kind;
  }

  /** One line that says what went wrong. */
  public String headline() {
    return failure() + injectedFault().map(step -> "; before that, " + step.text()).orElse("");
  }

  /** The step at which the search made a call or an allocation fail. */
  public Optional<Step> injectedFault() {
    return steps.stream()
        .filter(
            step ->
                step.site().kind() == Site.SiteType.CALL
                    || step.site().kind() == Site.SiteType.ALLOCATION)
        .findFirst();
  }

  private String failure() {
    return switch (kind()) {
      case FORBIDDEN_OUTCOME ->
          "forbidden outcome \"" + summary + "\"" + (meaning.isEmpty() ? "" : ": " + meaning);
      case HANG -> "hang: " + summary;
      case EXCEPTION -> "uncaught " + summary;
      case REJECTED_HISTORY -> summary;
    };
  }

  /** A thread's calls with their results, such as {@code offer(1) = true, take() never returns}. */
  public String callsOf(int thread) {
    List<String> calls = new ArrayList<>();
    String open = null;
    for (Step step : steps) {
      if (step.thread() == thread && step.kind() == Step.StepType.CALL) {
        open = step.value();
      } else if (step.thread() == thread && step.endsCall() && open != null) {
        calls.add(open + ending(step));
        open = null;
      }
    }
    if (open != null) {
      calls.add(open + " is under way");
    }
    return String.join(", ", calls);
  }

  private static String ending(Step end) {
    return switch (end.kind()) {
      case THROW -> " throws " + end.value();
      case STUCK -> " never returns";
      default -> end.value().isEmpty() ? "" : " = " + end.value();
    };
  }

  /** The headline, the calls, the initial values, and the steps that lead to the violation. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n").add(headline());
    for (int thread = 0; thread < threads.size(); thread++) {
      String calls = callsOf(thread);
      if (!calls.isEmpty()) {
        text.add(threads.get(thread) + ": " + calls);
      }
    }
    if (!initial.isEmpty()) {
      text.add("Initially: " + String.join(", ", initial));
    }
    int folded = 0;
    for (int index = 0; index < steps.size(); index++) {
      if (!steps.get(index).folded()) {
        text.add(line(index));
        folded = 0;
      } else if (index + 1 < steps.size() && steps.get(index + 1).folded()) {
        folded++;
      } else {
        text.add("... " + (folded == 0 ? "1 step" : (folded + 1) + " steps") + " folded");
      }
    }
    return text.toString();
  }

  private String line(int index) {
    Step step = steps.get(index);
    return "%d. %s: %s".formatted(index + 1, threads.get(step.thread()), step.text())
        + (step.modeLabel().isEmpty() ? "" : " [" + step.modeLabel() + "]")
        + (step.readsFrom() < 0 ? "" : " <-#" + (step.readsFrom() + 1))
        + (step.stale()
            ? ", stale: missed #%d, %s"
                .formatted(step.missed() + 1, steps.get(step.missed()).text())
            : "")
        + (step.kind() == Step.StepType.RETURN ? "" : " (" + step.site().place() + ")");
  }

  public Violation {
    threads = List.copyOf(threads);
    initial = List.copyOf(initial);
    steps = List.copyOf(steps);
    schedule = List.copyOf(schedule);
  }
}
