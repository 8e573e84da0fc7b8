package dev.jumpq.harness.soak;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.util.Arrays;
import java.util.function.IntFunction;

/** A way for a producer to add elements. */
enum Adding {
  OFFER,
  /** With a look at the size straight after. */
  OFFER_THEN_SIZE,
  TRY_OFFER,
  OFFER_IF_SIZE_BELOW,
  OFFER_BATCH,
  FILL,
  /** With a time-out that often expires. */
  TIMED_OFFER,
  /** With a time-out that never expires. */
  PATIENT_OFFER,
  PUT;

  boolean isIn(Methods methods) {
    Subject subject = methods.subject();
    return switch (this) {
      case OFFER, OFFER_THEN_SIZE -> true;
      case TRY_OFFER -> subject.has(Trait.TRY_OFFER);
      case OFFER_IF_SIZE_BELOW -> subject.has(Trait.OFFER_IF_SIZE_BELOW);
      case OFFER_BATCH -> subject.has(Trait.OFFER_BATCH);
      case FILL -> methods.fill() != null;
      case TIMED_OFFER, PATIENT_OFFER -> subject.has(Trait.TIMED_OFFER);
      case PUT -> subject.has(Trait.PUT);
    };
  }

  /** Makes one call with {@code next(0)}, {@code next(1)} and so on, and says how many it added. */
  int add(Target target, IntFunction<Element> next, Pace pace) throws InterruptedException {
    return switch (this) {
      case OFFER -> count(target.queue().offer(next.apply(0)));
      case OFFER_THEN_SIZE -> {
        int added = OFFER.add(target, next, pace);
        target.checkSize();
        yield added;
      }
      case TRY_OFFER -> count(target.extras().tryOffer(target.queue(), next.apply(0)));
      case OFFER_IF_SIZE_BELOW ->
          count(target.extras().offerIfSizeBelow(target.queue(), next.apply(0), pace.batch()));
      case OFFER_BATCH -> {
        Object[] batch = new Object[pace.batch()];
        Arrays.setAll(batch, next);
        yield target.extras().offerBatch(target.queue(), batch, 0, batch.length);
      }
      case FILL -> {
        int[] supplied = {0};
        target.fill(() -> next.apply(supplied[0]++), pace.batch());
        yield supplied[0];
      }
      case TIMED_OFFER ->
          count(target.blocking().offer(next.apply(0), pace.timeoutNanos(), NANOSECONDS));
      case PATIENT_OFFER -> count(target.blocking().offer(next.apply(0), 1, DAYS));
      case PUT -> {
        target.blocking().put(next.apply(0));
        yield 1;
      }
    };
  }

  private static int count(boolean added) {
    return added ? 1 : 0;
  }
}
