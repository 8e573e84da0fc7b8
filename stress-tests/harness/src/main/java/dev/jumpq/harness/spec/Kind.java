package dev.jumpq.harness.spec;

import java.util.Arrays;

/** The methods that the specification covers. */
public enum Kind {
  OFFER("offer", Caller.PRODUCER),
  TRY_OFFER("tryOffer", Caller.PRODUCER),
  OFFER_IF_SIZE_BELOW("offerIfSizeBelow", Caller.PRODUCER),
  OFFER_BATCH("offerBatch", Caller.PRODUCER),
  PUT("put", Caller.PRODUCER),
  TIMED_OFFER("timedOffer", Caller.PRODUCER),
  POLL("poll", Caller.CONSUMER),
  PEEK("peek", Caller.CONSUMER),
  RELAXED_POLL("relaxedPoll", Caller.CONSUMER),
  RELAXED_PEEK("relaxedPeek", Caller.CONSUMER),
  DRAIN("drain", Caller.CONSUMER),
  TAKE("take", Caller.CONSUMER),
  TIMED_POLL("timedPoll", Caller.CONSUMER),
  /** No method of the queue: polls until it gets null. */
  POLL_ALL("pollAll", Caller.CONSUMER),
  SIZE("size", Caller.ANY),
  IS_EMPTY("isEmpty", Caller.ANY),
  CLOSE("close", Caller.ANY),
  IS_CLOSED("isClosed", Caller.ANY),
  /** No method of the queue: interrupts the consumer. */
  INTERRUPT("interrupt", Caller.ANY),
  /** No method of the queue: tests and clears the consumer's interrupt status. */
  INTERRUPTED("interrupted", Caller.CONSUMER);

  private enum Caller {
    PRODUCER,
    CONSUMER,
    ANY
  }

  private final String word;
  private final Caller caller;

  Kind(String word, Caller caller) {
    this.word = word;
    this.caller = caller;
  }

  static Kind named(String word) {
    return Arrays.stream(values()).filter(kind -> kind.word.equals(word)).findAny().orElseThrow();
  }

  /** Whether only a producer may call it. */
  public boolean offers() {
    return caller == Caller.PRODUCER;
  }

  /** Whether only the consumer may call it. */
  public boolean consumes() {
    return caller == Caller.CONSUMER;
  }

  @Override
  public String toString() {
    return word;
  }
}
