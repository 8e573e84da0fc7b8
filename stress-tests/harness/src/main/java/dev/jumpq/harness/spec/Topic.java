package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Trait;
import java.util.List;

/**
 * One property of the specification, and the scripts that test it. Each adds its own methods to
 * {@code offer} and {@code poll} and no others, so that a weak method fails one topic only.
 *
 * @param own the methods that the topic is about, of which each generated script calls one
 * @param others what else generated scripts call; a method listed twice is drawn twice as often
 * @param fixed scripts that always run, as {@link Scripts} reads them
 */
public record Topic(
    String name,
    String description,
    List<Trait> needs,
    String own,
    String others,
    List<String> fixed) {

  public static final Topic OFFER_POLL =
      new Topic(
          "OfferPoll",
          "offer, poll and peek are linearizable: no element is lost, doubled or reordered, offer"
              + " is false only when the queue is full, and poll is null only when it is empty (if"
              + " declared relaxed, also while an offer is in flight).",
          List.of(),
          "offer poll peek",
          "offer poll",
          List.of(
              "WRAP: offer poll | offer | offer",
              "GROWTH: poll poll | offer | offer",
              "ALMOST_FULL: poll | offer offer | offer",
              "EMPTY: offer peek poll peek | offer | offer"));

  public static final Topic SIZE =
      new Topic(
          "Size",
          "size is linearizable: it returns a number of elements that the queue held at one"
              + " instant of the call.",
          List.of(Trait.EXACT_SIZE),
          "size",
          "offer offer poll poll",
          List.of(
              "GROWTH: poll poll | offer size",
              "GROWTH: poll isEmpty | offer size",
              "GROWTH: poll size | offer size",
              "GROWTH: poll size | offer | size",
              "ALMOST_FULL: poll size | offer | offer",
              "GROWTH: poll poll size | offer | offer",
              "WRAP: poll | offer | size offer size",
              "FULL: poll | offer | size offer"));

  public static final Topic IS_EMPTY =
      new Topic(
          "IsEmpty",
          "isEmpty is linearizable: the queue was empty, or was not, at one instant of the call.",
          List.of(),
          "isEmpty",
          "offer poll poll",
          List.of(
              "GROWTH: poll | offer | isEmpty",
              "GROWTH: poll poll | offer | isEmpty offer isEmpty",
              "WRAP: isEmpty poll isEmpty | offer | offer isEmpty"));

  public static final Topic RELAXED =
      new Topic(
          "Relaxed",
          "relaxedPoll and relaxedPeek act as poll and peek, except that they may return null"
              + " while the oldest element's offer, or one that raced with it, is in flight.",
          List.of(Trait.RELAXED_POLL, Trait.RELAXED_PEEK),
          "relaxedPoll relaxedPeek",
          "offer poll",
          List.of(
              "GROWTH: relaxedPoll relaxedPeek relaxedPoll | offer | offer",
              "WRAP: relaxedPeek relaxedPoll relaxedPoll | offer | offer"));

  public static final Topic TRY_OFFER =
      new Topic(
          "TryOffer",
          "tryOffer acts as offer, except that it may return false, and add nothing, while another"
              + " offer is in flight.",
          List.of(Trait.TRY_OFFER),
          "tryOffer",
          "offer poll",
          List.of("WRAP: poll | tryOffer | tryOffer", "ALMOST_FULL: poll | tryOffer | tryOffer"));

  public static final Topic OFFER_IF_SIZE_BELOW =
      new Topic(
          "OfferIfSizeBelow",
          "offerIfSizeBelow is linearizable: it tests the size and adds in one step.",
          List.of(Trait.OFFER_IF_SIZE_BELOW),
          "offerIfSizeBelow:0 offerIfSizeBelow:1 offerIfSizeBelow:2",
          "offer poll",
          List.of(
              "GROWTH: poll | offerIfSizeBelow:1 | offerIfSizeBelow:1",
              "ALMOST_FULL: poll | offerIfSizeBelow:2 | offerIfSizeBelow:2"));

  public static final Topic BATCH =
      new Topic(
          "Batch",
          "offerBatch adds its elements in one step. It stops short only at the room that the"
              + " queue had at one instant of the call.",
          List.of(Trait.OFFER_BATCH),
          "offerBatch:2 offerBatch:3",
          "offer poll",
          List.of(
              "WRAP: poll | offerBatch:2 | offer",
              "GROWTH: poll poll | offerBatch:4 | offerBatch:2"));

  public static final Topic DRAIN =
      new Topic(
          "Drain",
          "drain acts as a run of polls: it stops short of its limit only where poll may return"
              + " null (relaxedPoll, if its callback is an interface of the queue's own).",
          List.of(Trait.DRAIN),
          "drain:1 drain:2 drain:3",
          "offer poll",
          List.of("WRAP: offer drain:2 | offer | offer", "FULL: drain:2 | offer | offer"));

  public static final Topic RELAXED_OFFER =
      new Topic(
          "RelaxedOffer",
          "relaxedOffer acts as offer, except that it may return false, and add nothing, while"
              + " another call is in flight.",
          List.of(Trait.RELAXED_OFFER),
          "relaxedOffer",
          "offer poll",
          List.of(
              "GROWTH: poll | relaxedOffer | relaxedOffer",
              "ALMOST_FULL: poll | relaxedOffer | relaxedOffer"));

  public static final Topic FILL =
      new Topic(
          "Fill",
          "fill acts as a run of relaxed offers: it adds each element that it asks for, in order,"
              + " and may stop after any.",
          List.of(Trait.FILL),
          "fill:2 fill:3",
          "offer poll",
          List.of("WRAP: poll | fill:2 | offer", "GROWTH: poll poll | fill:3 | fill:2"));

  public static final Topic CLOSE =
      new Topic(
          "Close",
          "close is atomic with offer: each offer before it is delivered, each offer after it is"
              + " refused, and the queue stays closed.",
          List.of(Trait.CLOSE),
          "close",
          "offer offer offer poll isClosed",
          List.of(
              "WRAP: close poll | offer | offer isClosed",
              "GROWTH: close isClosed | offer | offer close"));

  public static final Topic TAKE =
      new Topic(
          "Take",
          "take is linearizable, and a consumer that sleeps in it is woken by an offer.",
          List.of(Trait.TAKE),
          "take",
          "offer",
          List.of("WRAP: take | offer | offer", "EMPTY: take take | offer | offer"));

  public static final Topic PUT =
      new Topic(
          "Put",
          "put is linearizable, and a producer that waits in it goes on once there is room.",
          List.of(Trait.PUT, Trait.TAKE, Trait.BOUNDED),
          "put",
          "offer take take poll",
          List.of("FULL: poll take | put | put", "FULL: take take | put | offer"));

  public static final Topic CLOSE_WAKES =
      new Topic(
          "CloseWakes",
          "close wakes every thread that waits in take or put. take delivers what is left before"
              + " it throws, and a put that throws has added nothing.",
          List.of(Trait.CLOSE, Trait.TAKE, Trait.PUT),
          "close",
          "put put offer take",
          List.of("EMPTY: take take | put | close", "FULL: take | put put | close"));

  /**
   * Not in {@link #blocking}: it needs an engine that can carry out {@link QueueMethod#INTERRUPT}.
   */
  public static final Topic INTERRUPT =
      new Topic(
          "Interrupt",
          "A take that is interrupted as an offer wakes it either throws and leaves the element, or"
              + " returns it and leaves the interrupt.",
          List.of(Trait.TAKE),
          "interrupt",
          "offer offer take take",
          List.of("WRAP: take | offer | interrupt", "EMPTY: take take | offer interrupt | offer"));

  public static final Topic TIMED_POLL =
      new Topic(
          "TimedPoll",
          "A timed poll whose time runs out as an offer arrives acts as poll: it neither loses the"
              + " element nor hangs.",
          List.of(Trait.TIMED_POLL),
          "timedPoll:1 timedPoll:5 timedPoll:30",
          "offer",
          List.of(
              "WRAP: timedPoll:5 timedPoll:1 | offer | offer",
              "EMPTY: timedPoll:1 timedPoll:30 | offer | offer"));

  public static final Topic TIMED_OFFER =
      new Topic(
          "TimedOffer",
          "A timed offer whose time runs out as room is made acts as offer: it adds its element"
              + " exactly if it returns true.",
          List.of(Trait.TIMED_OFFER, Trait.BOUNDED),
          "timedOffer:1 timedOffer:5 timedOffer:30",
          "offer poll",
          List.of("FULL: poll | timedOffer:5 | timedOffer:30"));

  /** Whether the script calls one of the topic's own methods. */
  public boolean isTestedBy(Script script) {
    return Scripts.methodsIn(own).stream().anyMatch(script::calls);
  }

  /** Whether it is about methods that every queue has, which matter most. */
  public boolean isBasic() {
    return List.of(OFFER_POLL, SIZE, IS_EMPTY).contains(this);
  }

  /** The topics whose calls neither wait nor read a clock. */
  public static List<Topic> nonBlocking() {
    return List.of(
        CLOSE,
        BATCH,
        FILL,
        RELAXED_OFFER,
        TRY_OFFER,
        OFFER_IF_SIZE_BELOW,
        DRAIN,
        RELAXED,
        IS_EMPTY,
        SIZE,
        OFFER_POLL);
  }

  /** The topics whose calls wait without a time-out. */
  public static List<Topic> blocking() {
    return List.of(CLOSE_WAKES, PUT, TAKE);
  }

  public static List<Topic> timed() {
    return List.of(TIMED_OFFER, TIMED_POLL);
  }
}
