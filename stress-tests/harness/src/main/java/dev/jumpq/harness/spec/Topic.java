package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Trait;
import java.util.List;
import java.util.stream.Stream;

/**
 * One property of the specification, and the scripts that test it. Each adds its own methods to
 * {@code offer} and {@code poll} and no others, so that a weak method fails one topic only.
 *
 * @param own the methods that the topic is about, of which each generated script calls one
 * @param others what else generated scripts call; a method listed twice is drawn twice as often
 * @param fixed scripts that always run, in the {@link Notation}
 */
public record Topic(
    String name,
    String description,
    List<Trait> needs,
    String own,
    String others,
    List<String> fixed) {

  public static final Topic OFFER_POLL =
      topic(
          "OfferPoll",
          "offer, poll and peek are linearizable: no element is lost, doubled or reordered, offer"
              + " is false only when the queue is full, and poll is null only when it is empty (if"
              + " declared relaxed, also while an offer is in flight).",
          "offer poll peek",
          "offer poll",
          "WRAP: offer poll | offer | offer",
          "GROWTH: poll* poll | offer | offer",
          "ALMOST_FULL: poll | offer offer | offer",
          "EMPTY: poll poll | offer offer | offer",
          "EMPTY: offer peek poll peek | offer | offer");

  public static final Topic SIZE =
      topic(
          "Size",
          "size is linearizable: it returns a number of elements that the queue held at one instant"
              + " of the call. If it counts them one by one, it need only be weakly consistent.",
          "size",
          "offer offer poll poll",
          "GROWTH: poll* poll | offer size",
          "GROWTH: poll* isEmpty | offer size",
          "GROWTH: poll* size | offer size",
          "GROWTH: poll* size | offer | size",
          "GROWTH: poll* | offer size | peek",
          "GROWTH: poll* | offer size | poll",
          "ALMOST_FULL: poll size | offer | offer",
          "GROWTH: poll* poll size | offer | offer",
          "WRAP: poll | offer | size offer size",
          "FULL_SHIFTED: poll | offer | size offer");

  public static final Topic IS_EMPTY =
      topic(
          "IsEmpty",
          "isEmpty is linearizable: the queue was empty, or was not, at one instant of the call.",
          "isEmpty",
          "offer poll poll",
          "GROWTH: poll | offer | isEmpty",
          "GROWTH: poll* poll | offer | isEmpty offer isEmpty",
          "WRAP: isEmpty poll isEmpty | offer | offer isEmpty");

  public static final Topic RELAXED =
      topic(
          "Relaxed",
          "relaxedPoll and relaxedPeek act as poll and peek, except that they may return null"
              + " while the oldest element's offer, or one that raced with it, is in flight.",
          "relaxedPoll relaxedPeek",
          "offer poll",
          "GROWTH: relaxedPoll* relaxedPeek relaxedPoll | offer | offer",
          "WRAP: relaxedPeek relaxedPoll relaxedPoll | offer | offer");

  public static final Topic TRY_OFFER =
      topic(
          "TryOffer",
          "tryOffer acts as offer, except that it may return false, and add nothing, while another"
              + " offer is in flight.",
          "tryOffer",
          "offer poll",
          "WRAP: poll | tryOffer | tryOffer",
          "ALMOST_FULL: poll | tryOffer | tryOffer");

  public static final Topic OFFER_IF_SIZE_BELOW =
      topic(
          "OfferIfSizeBelow",
          "offerIfSizeBelow is linearizable: it tests the size and adds in one step.",
          "offerIfSizeBelow:0 offerIfSizeBelow:1 offerIfSizeBelow:2",
          "offer poll",
          "GROWTH: poll | offerIfSizeBelow:1 | offerIfSizeBelow:1",
          "ALMOST_FULL: poll | offerIfSizeBelow:2 | offerIfSizeBelow:2");

  public static final Topic BATCH =
      topic(
          "Batch",
          "offerBatch adds its elements in one step. It stops short only at the room that the"
              + " queue had at one instant of the call.",
          "offerBatch:2 offerBatch:3",
          "offer poll",
          "WRAP: poll | offerBatch:2 | offer",
          "GROWTH: poll* poll | offerBatch:4 | offerBatch:2");

  public static final Topic DRAIN =
      topic(
          "Drain",
          "drain acts as a run of polls: it stops short of its limit only where poll may return"
              + " null (relaxedPoll, if its callback is an interface of the queue's own).",
          "drain:1 drain:2 drain:3",
          "offer poll",
          "WRAP: offer drain:2 | offer | offer",
          "FULL_SHIFTED: drain:2 | offer | offer");

  public static final Topic RELAXED_OFFER =
      topic(
          "RelaxedOffer",
          "relaxedOffer acts as offer, except that it may return false, and add nothing, while"
              + " another call is in flight.",
          "relaxedOffer",
          "offer poll",
          "GROWTH: poll | relaxedOffer | relaxedOffer",
          "ALMOST_FULL: poll | relaxedOffer | relaxedOffer");

  public static final Topic FILL =
      topic(
          "Fill",
          "fill acts as a run of relaxed offers: it adds each element that it asks for, in order,"
              + " and may stop after any.",
          "fill:2 fill:3",
          "offer poll",
          "WRAP: poll | fill:2 | offer",
          "GROWTH: poll* poll | fill:3 | fill:2");

  public static final Topic CLOSE =
      topic(
          "Close",
          "close is atomic with offer: each offer before it is delivered, each offer after it is"
              + " refused, and the queue stays closed.",
          "close",
          "offer offer offer poll isClosed",
          "WRAP: close poll | offer | offer isClosed",
          "GROWTH: close isClosed | offer | offer close");

  public static final Topic TAKE =
      topic(
          "Take",
          "take is linearizable, and a consumer that sleeps in it is woken by an offer.",
          "take",
          "offer",
          "WRAP: take | offer | offer",
          "EMPTY: take take | offer | offer");

  public static final Topic PUT =
      topic(
              "Put",
              "put is linearizable, and a producer that waits in it goes on once there is room.",
              "put",
              "offer take take poll",
              "FULL_SHIFTED: poll take | put | put",
              "FULL_SHIFTED: take take | put | offer")
          .needing(Trait.BOUNDED);

  public static final Topic CLOSE_WAKES =
      topic(
          "CloseWakes",
          "close wakes every thread that waits in take or put. take delivers what is left before"
              + " it throws, and a put that throws has added nothing.",
          "close",
          "put put offer take",
          "EMPTY: take take | put | close",
          "FULL_SHIFTED: take | put put | close");

  /**
   * Not in {@link #blocking}: it needs an engine that can carry out {@link QueueMethod#INTERRUPT}.
   */
  public static final Topic INTERRUPT =
      topic(
          "Interrupt",
          "A take that is interrupted as an offer wakes it either throws and leaves the element, or"
              + " returns it and leaves the interrupt.",
          "interrupt",
          "offer offer take take",
          "WRAP: take | offer | interrupt",
          "EMPTY: take take | offer interrupt | offer");

  public static final Topic TIMED_POLL =
      topic(
          "TimedPoll",
          "A timed poll whose time runs out as an offer arrives acts as poll: it neither loses the"
              + " element nor hangs.",
          "timedPoll:1 timedPoll:5 timedPoll:30",
          "offer",
          "WRAP: timedPoll:5 timedPoll:1 | offer | offer",
          "EMPTY: timedPoll:1 timedPoll:30 | offer | offer");

  public static final Topic TIMED_OFFER =
      topic(
              "TimedOffer",
              "A timed offer whose time runs out as room is made acts as offer: it adds its element"
                  + " exactly if it returns true.",
              "timedOffer:1 timedOffer:5 timedOffer:30",
              "offer poll",
              "FULL_SHIFTED: poll | timedOffer:5 | timedOffer:30")
          .needing(Trait.BOUNDED);

  public static final Topic CONSUMERS =
      topic(
              "Consumers",
              "Several threads may poll, peek or take at once, and each element goes to one of them.",
              "poll peek",
              "offer offer poll",
              "LINKED: poll | poll | offer",
              "WRAP: poll | poll | offer offer",
              "FULL_SHIFTED: poll peek | poll | offer",
              "EMPTY: take | take | offer offer")
          .needing(Trait.MANY_CONSUMERS);

  public static final Topic TIMED_CONSUMERS =
      topic(
              "TimedConsumers",
              "Several threads may wait in timed polls. Each returns when its time is up, and none loses an element.",
              "timedPoll:1 timedPoll:5",
              "offer",
              "EMPTY: timedPoll:1 timedPoll:1 | timedPoll:1",
              "EMPTY: timedPoll:5 timedPoll:1 | timedPoll:30 timedPoll:1",
              "WRAP: timedPoll:5 | timedPoll:1 | offer offer")
          .needing(Trait.MANY_CONSUMERS);

  public static final Topic BOUNDARIES =
      listed(
          "Boundaries",
          "offer, poll and peek are linearizable from each state in which this queue was measured to take a new path.",
          "MEASURED: poll* poll | offer",
          "MEASURED: poll* peek | offer",
          "MEASURED: poll poll | offer offer",
          "MEASURED: offer poll offer | offer",
          "MEASURED: poll | offer | offer",
          "MEASURED: poll | poll | offer");

  public static final Topic EQUAL_ELEMENTS =
      listed(
          "EqualElements",
          "An element that equals another, or is the same object, is delivered as often as it was offered.",
          "GROWTH: poll* poll | offer=101 | offer=101",
          "EMPTY WRAP: poll poll | offer=100 offer=100",
          "WRAP: offer=100 poll offer=100 | offer=100",
          "WRAP: offer=100 poll offer=100 | poll");

  public static final Topic COLLECTION =
      listed(
          "Collection",
          "remove and clear act on the queue as it is beside offers and polls. contains and toArray show each element that is there throughout, and nothing that never was, if the queue promises safe traversal.",
          "LINKED FULL_SHIFTED: poll | contains=102",
          "LINKED FULL_SHIFTED: poll offer | toArray",
          "GROWTH WRAP: contains=1 | offer offer",
          "GROWTH WRAP: toArray | offer offer",
          "LINKED: remove=102 | toArray",
          "LINKED: remove=101 | contains=102",
          "LINKED FULL_SHIFTED: remove=102 poll | offer",
          "GROWTH WRAP: remove=1 | offer offer",
          "LINKED: remove=102 | poll poll",
          "ALMOST_FULL_SHIFTED: removeIf:2=102 poll | offer offer",
          "FULL: removeAll:2=102 | poll poll",
          "FULL: removeIf:2=103 | remove=102",
          "FULL: removeIf:2=102 | toArray",
          "LINKED FULL_SHIFTED: clear | offer offer",
          "LINKED: clear | poll");

  public static final Topic WAKE_CONSUMERS =
      listed(
          "WakeConsumers",
          "Each way to add wakes the consumers that wait, in whichever way, for the elements added.",
          WaitingPairs.forElements());

  public static final Topic WAKE_PRODUCERS =
      listed(
              "WakeProducers",
              "Each way to remove wakes the producers that wait, in whichever way, for the room made.",
              WaitingPairs.forRoom())
          .needing(Trait.BOUNDED);

  /** A topic with no generated scripts. It runs those of its list that the subject allows. */
  private static Topic listed(String name, String description, String... fixed) {
    return topic(name, description, "", "", fixed);
  }

  /** It needs each method that its scripts draw on. Without peek, it goes on with the rest. */
  private static Topic topic(
      String name, String description, String own, String others, String... fixed) {
    List<Trait> needs =
        Notation.methodsIn(own + " " + others).stream()
            .flatMap(method -> Trait.neededBy(method).stream())
            .filter(trait -> trait != Trait.PEEK)
            .distinct()
            .toList();
    return new Topic(name, description, needs, own, others, List.of(fixed));
  }

  private Topic needing(Trait trait) {
    List<Trait> more = Stream.concat(needs.stream(), Stream.of(trait)).toList();
    return new Topic(name, description, more, own, others, fixed);
  }

  /** Whether the script calls one of the topic's own methods. */
  public boolean isTestedBy(Script script) {
    return Notation.methodsIn(own).stream().anyMatch(script::calls)
        || (equals(SIZE) && script.calls(QueueMethod.WALKING_SIZE));
  }

  /** Whether it is about methods that every queue has, which matter most. */
  public boolean isBasic() {
    return List.of(OFFER_POLL, SIZE, IS_EMPTY).contains(this);
  }

  public boolean waits() {
    return Stream.of(blocking(), timed(), List.of(WAKE_CONSUMERS, WAKE_PRODUCERS))
        .anyMatch(topics -> topics.contains(this));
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

  /** The topics whose calls may wait without a time-out. */
  public static List<Topic> blocking() {
    return List.of(CONSUMERS, CLOSE_WAKES, PUT, TAKE);
  }

  public static List<Topic> timed() {
    return List.of(TIMED_CONSUMERS, TIMED_OFFER, TIMED_POLL);
  }

  /** The topics with too many scripts for Lincheck, or with calls that only the explorer judges. */
  public static List<Topic> listed() {
    return List.of(WAKE_PRODUCERS, WAKE_CONSUMERS, COLLECTION, EQUAL_ELEMENTS, BOUNDARIES);
  }
}
