package dev.jumpq.harness.faults;

import dev.jumpq.harness.lockstep.Lockstep;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The caller's side of a callback: it throws at a chosen step, and at each one after that. */
final class Trap {
  /** One call in this many is made by another thread, because most locks let their holder in. */
  private static final int OTHER_THREAD_RARITY = 16;

  private final Lockstep state;
  private final int springsAt;
  private final boolean throwsError;
  private int steps;

  Trap(Lockstep state, int springsAt) {
    this.state = state;
    this.springsAt = springsAt;
    this.throwsError = state.random.nextBoolean();
  }

  void step() {
    if (++steps >= springsAt) {
      if (throwsError) {
        throw new StackOverflowError("thrown by the callback");
      }
      throw new IllegalStateException("thrown by the callback");
    }
  }

  boolean sprung() {
    return steps >= springsAt;
  }

  int stepsSurvived() {
    return Math.min(steps, springsAt - 1);
  }

  /** Makes the call. Once the trap has sprung, the call may throw anything, or return. */
  void during(String call, Runnable action) {
    boolean elsewhere = state.random.nextInt(OTHER_THREAD_RARITY) == 0;
    state.log(
        "%s whose callback throws %s at its call %d%s"
            .formatted(
                call,
                throwsError ? "an Error" : "an exception",
                springsAt,
                elsewhere ? " on another thread" : ""));
    try {
      CompletableFuture.runAsync(
              action, elsewhere ? task -> new Thread(task).start() : Runnable::run)
          .join();
    } catch (CompletionException failed) {
      if (!sprung()) {
        throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
      }
    }
  }
}
