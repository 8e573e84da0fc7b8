package dev.jumpq.harness.soak;

import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.util.List;
import java.util.Optional;

/**
 * Which calls a round makes. Each mix adds one family of methods to offer and poll, so that a weak
 * method fails the checks of one mix only.
 *
 * @param adding with {@code taking}, the ways to use as far as the subject has them
 */
record CallMix(
    String name, List<Trait> needs, List<Adding> adding, List<Taking> taking, Observer observer) {

  static final CallMix TRAFFIC =
      new CallMix(
          "traffic",
          List.of(),
          List.of(Adding.OFFER, Adding.OFFER, Adding.OFFER_THEN_SIZE),
          List.of(Taking.POLL, Taking.PEEK_THEN_POLL, Taking.POLL_THEN_SIZE, Taking.POLL_THEN_SIZE),
          Observer.SIZE);

  static final CallMix ITERATOR =
      new CallMix(
          "iterator",
          List.of(Trait.ITERATOR),
          List.of(Adding.OFFER),
          List.of(Taking.FENCED_POLL),
          Observer.ITERATOR);

  static final CallMix BATCH =
      new CallMix(
          "batch",
          List.of(),
          List.of(
              Adding.OFFER,
              Adding.TRY_OFFER,
              Adding.OFFER_IF_SIZE_BELOW,
              Adding.OFFER_BATCH,
              Adding.FILL),
          List.of(
              Taking.POLL,
              Taking.RELAXED_POLL,
              Taking.RELAXED_PEEK_THEN_POLL,
              Taking.DRAIN,
              Taking.DRAIN_TO),
          Observer.NONE);

  static final CallMix TIMED =
      new CallMix(
          "timed",
          List.of(Trait.TIMED_POLL),
          List.of(Adding.OFFER, Adding.TIMED_OFFER),
          List.of(Taking.TIMED_POLL),
          Observer.NONE);

  static final CallMix BLOCKING =
      new CallMix(
          "blocking",
          List.of(Trait.TAKE),
          List.of(Adding.OFFER, Adding.PUT, Adding.PATIENT_OFFER),
          List.of(Taking.TAKE, Taking.PATIENT_POLL),
          Observer.NONE);

  /**
   * {@link #BLOCKING} has no interrupts, because they would also end a sleep that lost its wake-up.
   */
  static final CallMix INTERRUPT =
      new CallMix(
          "interrupt", BLOCKING.needs, BLOCKING.adding, BLOCKING.taking, Observer.INTERRUPTER);

  static final CallMix CLOSE =
      new CallMix(
          "close",
          List.of(Trait.CLOSE),
          List.of(Adding.OFFER, Adding.OFFER_BATCH, Adding.PUT),
          List.of(Taking.POLL, Taking.TAKE),
          Observer.CLOSER);

  /** None of them waits for good, so that no last element is needed to release each consumer. */
  static final CallMix CONSUMERS =
      new CallMix(
          "consumers",
          List.of(Trait.MANY_CONSUMERS),
          List.of(Adding.OFFER),
          List.of(
              Taking.POLL,
              Taking.TIMED_POLL,
              Taking.TIMED_POLL,
              Taking.RELAXED_POLL,
              Taking.DRAIN,
              Taking.DRAIN_TO),
          Observer.CONSUMER);

  /** With only the ways that the subject has. */
  CallMix within(Subject subject) {
    return new CallMix(
        name,
        needs,
        adding.stream().filter(way -> way.isIn(subject)).toList(),
        taking.stream().filter(way -> way.isIn(subject)).toList(),
        observer);
  }

  /** Why the mix has nothing to try on the subject, if so. */
  Optional<String> absence(Subject subject) {
    CallMix usable = within(subject);
    boolean plain =
        usable.adding.equals(List.of(Adding.OFFER))
            && usable.taking.equals(List.of(Taking.POLL))
            && observer == Observer.NONE;
    return subject
        .lacks(needs)
        .or(() -> Optional.of("the queue has no batch or relaxed methods").filter(why -> plain));
  }
}
