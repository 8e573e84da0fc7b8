package dev.jumpq.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.CallProgram.Findings;
import dev.jumpq.explorer.CallProgram.Kind;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Searches each {@link CallProgram} with a reduction on and off. Counting executions shows a lost
 * one even where others end alike. {@code -Dcalls.programs} and {@code -Dcalls.seed} make a longer
 * run.
 */
class GeneratedCallsTest {
  private static final long FIRST_SEED = Long.getLong("calls.seed", 0);
  private static final Set<Kind> LOOPS =
      Set.of(
          Kind.AWAIT, Kind.AWAIT_AND_LOOK, Kind.AWAIT_AND_LOCK, Kind.AWAIT_BY_SWAP, Kind.INCREMENT);
  private static final Options OPTIONS =
      Explored.OPTIONS
          .withWorkers(1)
          .withUnmergedSteps(0)
          .withSearchesLoadBuffering(false)
          .withMostExecutions(10_000);

  @Test
  void mergingKeepsAllThatIsFound() {
    int programs = Integer.getInteger("calls.programs", 24);
    int merged = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + programs; seed++) {
      CallProgram program = CallProgram.draw(seed);
      // Equal states may differ in which of an increment's equivalent reads count as confirmed.
      Options options =
          program.has(Set.of(Kind.INCREMENT))
              ? OPTIONS.without(Reduction.CONFIRMED_READS)
              : OPTIONS;
      Findings whole = program.search(options.without(Reduction.MERGED_STATES));
      if (whole.ended()) {
        Findings reduced = program.search(options.withWorkers(1 + (int) (seed % 2)));
        assertThat(reduced.all()).as("seed %d: %s", seed, program).isEqualTo(whole.all());
        // Equal states may differ in whether an unlock tells of calls that all lockers know of.
        if (!program.has(Set.of(Kind.AWAIT_AND_LOCK))) {
          assertThat(reduced.executions() + reduced.merged())
              .as("seed %d: %s", seed, program)
              .isEqualTo(whole.executions());
        }
        merged += reduced.executions() < whole.executions() ? 1 : 0;
      }
    }
    assertThat(merged).as("programs in which states were merged").isGreaterThan(programs / 3);
  }

  /** A failed round can only add to the order of calls, which is a part of a history. */
  @Test
  void droppingFailedRoundsLosesNoHistory() {
    int programs = Integer.getInteger("calls.programs", 100);
    Options options = OPTIONS.withMostSteps(200_000);
    int compared = 0;
    for (long seed = FIRST_SEED; compared < programs; seed++) {
      CallProgram program = CallProgram.draw(seed);
      Findings reduced = program.has(LOOPS) ? program.search(options) : null;
      if (reduced != null && reduced.ended()) {
        compared++;
        Findings unrolled =
            program.search(options.without(Reduction.IDLE_ROUNDS).withMostRounds(3));
        assertThat(unrolled.all().stream().filter(each -> each.startsWith("History")))
            .as("seed %d: %s", seed, program)
            .allMatch(reduced.all()::contains);
      }
    }
  }

  @Test
  void postponingOnlyWhereItIsNeededLosesNoWait() {
    int programs = Integer.getInteger("calls.programs", 200);
    Options options = OPTIONS.without(Reduction.MERGED_STATES).withMostSteps(200_000);
    int compared = 0;
    for (long seed = FIRST_SEED; compared < programs; seed++) {
      CallProgram program = CallProgram.draw(seed);
      Findings always =
          program.has(LOOPS) || program.has(CallProgram.TIMED)
              ? program.search(options.without(Reduction.NEEDLESS_POSTPONEMENTS))
              : null;
      if (always != null && always.ended()) {
        compared++;
        Findings reduced = program.search(options);
        assertThat(reduced.executions())
            .as("seed %d: %s", seed, program)
            .isEqualTo(always.executions());
        // A dead end may keep a spin round, and note that its read could see a later write.
        assertThat(always.all().stream().filter(each -> !each.contains("load buffering")))
            .as("seed %d: %s", seed, program)
            .allMatch(reduced.all()::contains);
      }
    }
  }
}
