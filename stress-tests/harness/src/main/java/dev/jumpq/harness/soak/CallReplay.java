package dev.jumpq.harness.soak;

import dev.jumpq.harness.history.CallType;
import dev.jumpq.harness.soak.Recorder.Call;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Enters the recorded calls of a round in its books, as its threads would have. */
final class CallReplay {
  private final Target target;
  private final List<Call> calls;
  private final Map<Long, Element> accepted = new HashMap<>();

  CallReplay(Target target, List<Call> calls) {
    this.target = target;
    this.calls = calls;
    Map<String, Integer> producers = new HashMap<>();
    int[] counts = new int[target.setup().producers()];
    for (Call offer : of(CallType.OFFER).toList()) {
      int producer = producers.computeIfAbsent(offer.thread(), unused -> producers.size());
      accepted.put(
          offer.value(), new Element(target.deliveries().tag, producer, counts[producer]++));
    }
  }

  private Stream<Call> of(CallType type) {
    return calls.stream().filter(call -> call.op() == type);
  }

  /** Without times, each thread's calls are in order but the threads are not. */
  void enter(boolean timed) {
    Deliveries deliveries = target.deliveries();
    int closed = of(CallType.CLOSE).mapToInt(Call::end).min().orElse(Integer.MAX_VALUE);
    Element peeked = null;
    // An offer counts once it has ended, and a poll once it has begun.
    for (Call call :
        calls.stream()
            .sorted(
                Comparator.comparingInt(
                    each -> each.op() == CallType.OFFER ? each.end() : each.start()))
            .toList()) {
      switch (call.op()) {
        case OFFER -> {
          Element element = Objects.requireNonNull(accepted.get(call.value()));
          deliveries.setAccepted(element.producer, element.sequence + 1);
          if (call.start() > closed) {
            target
                .breaches()
                .add(Breach.AFTER_CLOSE, element + " was accepted after close had returned");
          }
        }
        case PEEK -> peeked = identify(call, "peek showed");
        case POLL -> {
          if (timed) {
            deliveries.measureBacklog();
          }
          target.receiveAfter(peeked, identify(call, "the consumer got"));
          peeked = null;
        }
        case SIZE -> target.checkSize((int) call.value(), call.thread());
        default -> {}
      }
    }
    deliveries.balance();
    target.breaches().count(Breaches.ELEMENTS, accepted.size());
  }

  private @Nullable Element identify(Call call, String how) {
    Element element = accepted.get(call.value());
    if (element == null) {
      target
          .breaches()
          .add(
              Breach.FOREIGN,
              how + " something that is half built, was refused or was never offered");
    }
    return element;
  }
}
