package dev.jumpq.harness.lockstep;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.run.Failures;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.subject.MissingMethodException;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Clue.ClueType;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Tries one clause along walks through queues of several sizes. */
public record ClauseTrial(Clause clause, Depth depth) implements SingleTrial {

  /** How far into an extreme capacity a check goes. */
  private static final int EXTREME_FILL = 1 << 17;

  /** Between this many elements and full, a clause is tried only at the end of a run. */
  private static final int DENSE_SIZE = 64;

  /** How many walks a clause is tried on. */
  public enum Depth {
    USUAL(6),
    /** For offer and poll, on which every other clause rests. */
    THOROUGH(200),
    EXTREME_SIZES(0);

    final int randomWalks;

    Depth(int randomWalks) {
      this.randomWalks = randomWalks;
    }
  }

  @Override
  public Property property() {
    return clause.property();
  }

  @Override
  public List<Trait> needs() {
    return clause.needs();
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) throws InterruptedException {
    return new Walker(session, check, false).decide();
  }

  /**
   * Goes on to the next walk after one that fails. It passes with the counts of the states that it
   * tried and of those walks, which tell whether two queues break the clause equally often.
   */
  public Check.Builder countFailures(Session session) throws InterruptedException {
    Walker walker = new Walker(session, session.check(property()), true);
    return walker.decide().count("failed walks", walker.failedWalks);
  }

  private final class Walker {
    private final Session session;
    private final Subject subject;
    private final Check.Builder check;
    private final boolean goesOn;
    private final Random random;
    private String history = "";
    private long states;
    private long failedWalks;

    Walker(Session session, Check.Builder check, boolean goesOn) {
      this.session = session;
      this.subject = session.subject();
      this.check = check;
      this.goesOn = goesOn;
      this.random = new Random(session.seed());
    }

    Check.Builder decide() throws InterruptedException {
      try {
        boolean reachedFull = depth == Depth.EXTREME_SIZES ? walkExtremeSizes() : walkSmallSizes();
        if (states == 0) {
          return check.notSupported("the queue refuses every extreme size");
        }
        check.count("states", states);
        return reachedFull || depth != Depth.THOROUGH
            ? check.pass()
            : check.inconclusive("the stated capacity is too large to fill; use {capacity}");
      } catch (Lockstep.Mismatch mismatch) {
        return mismatched(mismatch);
      } catch (BadInputException refusedSize) {
        throw refusedSize;
      } catch (RuntimeException thrown) {
        if (Stacks.linkFailure(thrown).isPresent()) {
          throw thrown;
        }
        String reason =
            thrown instanceof MissingMethodException
                ? String.valueOf(thrown.getMessage())
                : "the queue threw " + Stacks.describe(thrown);
        if (thrown instanceof UnsupportedOperationException && clause.optional()) {
          // Most have no message, and the verdict must name what is lacking.
          return check.notSupported(
              Stream.of(thrown.getStackTrace())
                  .filter(frame -> thrown.getMessage() == null)
                  .map(frame -> reason + " in " + frame.getMethodName())
                  .findFirst()
                  .orElse(reason));
        }
        Failures.thrown(thrown, subject).accept(check);
        return check.fail(reason).details(history + "\n\n" + Stacks.of(thrown));
      }
    }

    private Check.Builder mismatched(Lockstep.Mismatch mismatch) {
      String call = mismatch.call.isEmpty() ? clause.property().name() : mismatch.call;
      check.fail(String.valueOf(mismatch.getMessage())).details(history).clue(ClueType.CALL, call);
      if (depth == Depth.THOROUGH && call.equals("poll")) {
        check.clue(ClueType.BASIC_USE, "");
      }
      return check.symptom(mismatch.symptom(Walker.class));
    }

    private boolean walkSmallSizes() throws InterruptedException {
      for (Sizes sizes : Sizes.SMALL) {
        int top = Math.min(subject.capacity(sizes.capacity()), sizes.capacity());
        walk(sizes, Walks.fillAndEmpty(top));
        walk(sizes, Walks.wrapThenGrow(sizes.chunk(), top));
        if (depth == Depth.THOROUGH) {
          for (List<Integer> runs : Walks.staircase(Math.min(top, DENSE_SIZE / 2))) {
            walk(sizes, runs);
          }
        }
        for (int i = 0; i < depth.randomWalks; i++) {
          walk(sizes, Walks.random(random, top));
        }
      }
      Integer stated = subject.spec().capacity();
      if (stated != null
          && stated <= (depth == Depth.THOROUGH ? Subject.LARGEST_FILL : EXTREME_FILL)) {
        walk(Sizes.SMALL.get(0), Walks.fillAndEmpty(stated));
      }
      return stated == null || stated <= Subject.LARGEST_FILL;
    }

    private boolean walkExtremeSizes() throws InterruptedException {
      for (Sizes sizes : Sizes.EXTREME) {
        try {
          walk(sizes, List.of(3, -2, EXTREME_FILL + 1));
        } catch (BadInputException refused) {
          Throwable why = refused.getCause();
          if (!(why instanceof IllegalArgumentException || why instanceof OutOfMemoryError)) {
            throw new Lockstep.Mismatch(String.valueOf(refused.getMessage()));
          }
          check.note("Not tried: " + refused.getMessage());
        }
      }
      return true;
    }

    private void walk(Sizes sizes, List<Integer> runs) throws InterruptedException {
      history = "";
      session.progress();
      Lockstep state = new Lockstep(subject, sizes, random, session::progress);
      try {
        attempt(state);
        for (int run : runs) {
          for (int left = Math.abs(run); left > 0; left--) {
            step(state, run > 0);
            // An attempt may remove elements, so one at every step would keep the queue from
            // filling.
            boolean dense = state.model.size() <= DENSE_SIZE && random.nextInt(3) == 0;
            if (dense || left == 1) {
              attempt(state);
            }
          }
        }
        while (!state.model.isEmpty()) {
          state.poll();
        }
        state.poll();
      } catch (RuntimeException failure) {
        history = state.history();
        failedWalks++;
        if (!goesOn) {
          throw failure;
        }
      }
    }

    private void step(Lockstep state, boolean offers) {
      if (offers) {
        state.offer();
      } else {
        state.poll();
      }
    }

    private void attempt(Lockstep state) throws InterruptedException {
      session.progress();
      states++;
      clause.attempt().tryOn(state);
    }
  }
}
