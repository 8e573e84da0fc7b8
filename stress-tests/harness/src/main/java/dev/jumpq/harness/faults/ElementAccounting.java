package dev.jumpq.harness.faults;

import dev.jumpq.harness.spec.Call;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges one execution of a script of {@link FaultScripts} by accounting for each element. It asks
 * less than linearizability on purpose: a queue whose {@code size} is weak in a race may still
 * survive every fault. An offer that threw may have added its elements or not. A removal that
 * overflowed the stack may have taken its element with it, as in the JDK's queues.
 */
final class ElementAccounting {
  /** Whose answers of "empty" and "full" are judged. Elements are always accounted for. */
  enum Scope {
    AFTERWARDS,
    ALL_THREADS
  }

  /**
   * How an element got into the queue.
   *
   * @param offer null if it was there at the start
   * @param certain false if its offer threw
   */
  private record Entry(@Nullable Call offer, int rank, boolean certain) {
    boolean precedes(Call call) {
      return offer == null || offer.precedes(call);
    }

    int producer() {
      return offer == null ? -1 : offer.thread();
    }
  }

  private final Subject subject;
  private final Start start;
  private final int arbiter;
  private final boolean severalConsume;
  private final List<Call> calls;
  private final Map<Object, Entry> entries = new LinkedHashMap<>();

  /** The call that took each element out. Order is judged within each consuming actor. */
  private final Map<Object, Call> exits = new LinkedHashMap<>();

  ElementAccounting(Subject subject, Script script, List<Call> calls) {
    this.subject = subject;
    this.start = script.start();
    this.arbiter = script.threads().size();
    this.calls = calls;
    this.severalConsume = script.consumers() > 1;
    start.model(subject).elements().forEach(element -> enter(element, null, true));
    for (Call call : calls) {
      List<Integer> offered = call.operation().offered();
      offered.subList(0, mostAdded(call)).forEach(element -> enter(element, call, !threw(call)));
    }
  }

  private void enter(Object element, @Nullable Call offer, boolean certain) {
    entries.put(element, new Entry(offer, entries.size(), certain));
  }

  private static int mostAdded(Call call) {
    int offered = call.operation().offered().size();
    if (call.result() instanceof Integer count) {
      return Math.max(0, Math.min(count, offered));
    }
    return Objects.equals(call.result(), false) ? 0 : offered;
  }

  Optional<String> problem(Scope scope) {
    Stream<Call> answers =
        calls.stream().filter(call -> scope == Scope.ALL_THREADS || call.thread() == arbiter);
    return takeOut()
        .or(this::lost)
        .or(() -> answers.flatMap(call -> wrongAnswer(call).stream()).findFirst())
        .map(problem -> "%s (%s)".formatted(problem, start.describe(subject)));
  }

  private Optional<String> takeOut() {
    Map<List<Integer>, Integer> latestRanks = new HashMap<>();
    for (Call call : calls) {
      Object element = call.result();
      if (!call.kind().consumes()
          || element == null
          || element.equals(Operation.CLOSED)
          || threw(call)) {
        continue;
      }
      Entry entry = entries.get(element);
      String gave = call.operation() + " gave " + element;
      if (entry == null) {
        return Optional.of(gave + ", which the queue never accepted");
      } else if (exits.containsKey(element)) {
        return Optional.of(gave + " a second time");
      } else if (entry.rank() < latestRanks.getOrDefault(route(entry, call), 0)) {
        return Optional.of(gave + " after a later element of the same producer");
      } else if (!call.kind().peeks()) {
        latestRanks.put(route(entry, call), entry.rank());
        exits.put(element, call);
      }
    }
    return Optional.empty();
  }

  /** One consumer and the arbiter after it make one sequence. Several consumers do not. */
  private List<Integer> route(Entry entry, Call removal) {
    return List.of(entry.producer(), severalConsume ? removal.thread() : 0);
  }

  private Optional<String> lost() {
    long excused = calls.stream().filter(ElementAccounting::isOverflowedRemoval).count();
    return missing().skip(excused).findFirst().map(element -> "element " + element + " was lost");
  }

  private Stream<Object> missing() {
    return entries.keySet().stream()
        .filter(element -> entryOf(element).certain() && !exits.containsKey(element));
  }

  private static boolean isOverflowedRemoval(Call call) {
    QueueMethod kind = call.kind();
    return kind.consumes() && !kind.peeks() && Operation.STACK_OVERFLOW.equals(call.result());
  }

  boolean hasFailedCall() {
    return calls.stream().anyMatch(ElementAccounting::threw);
  }

  /** What a call that threw has done all the same. Call after {@link #problem} has found none. */
  Optional<String> effectOfFailedCall() {
    if (missing().findAny().isPresent()) {
      return Optional.of("A removal that throws may have removed its element, which is then lost.");
    }
    return exits.keySet().stream().allMatch(element -> entryOf(element).certain())
        ? Optional.empty()
        : Optional.of("An offer that throws may have added its element.");
  }

  private Optional<String> wrongAnswer(Call call) {
    boolean alone = call.thread() == arbiter;
    String gave = call.operation() + " gave " + call.result() + (alone ? " afterwards" : "");
    boolean wrong =
        switch (call.kind()) {
          case POLL, PEEK ->
              call.result() == null
                  && (alone || !subject.leeway().mayMissOffer(call.kind()))
                  && surelyHeld(call) > 0;
          case OFFER ->
              Objects.equals(call.result(), false)
                  && calls.stream().noneMatch(other -> other.kind() == QueueMethod.CLOSE)
                  && possiblyHeld(call) < subject.capacity(start.capacity());
          case SIZE -> alone && !Objects.equals(call.result(), (int) surelyHeld(call));
          default -> false;
        };
    return wrong
        ? Optional.of("%s, while the queue held %d".formatted(gave, surelyHeld(call)))
        : Optional.empty();
  }

  /** How many elements went in before the call, and came out after it. */
  private long surelyHeld(Call call) {
    return exits.entrySet().stream()
        .filter(exit -> entryOf(exit.getKey()).precedes(call) && call.precedes(exit.getValue()))
        .count();
  }

  /** How many elements had, or may have had, a place in the queue at some time during the call. */
  private long possiblyHeld(Call call) {
    return entries.entrySet().stream()
        .filter(entry -> mayHoldPlace(entry.getValue(), exits.get(entry.getKey()), call))
        .count();
  }

  private static boolean mayHoldPlace(Entry entry, @Nullable Call exit, Call call) {
    Call offer = entry.offer();
    boolean gone = exit == null ? entry.precedes(call) : exit.precedes(call);
    return !gone && (offer == null || !call.precedes(offer));
  }

  private Entry entryOf(Object element) {
    return Objects.requireNonNull(entries.get(element));
  }

  private static boolean threw(Call call) {
    return Operation.OUT_OF_MEMORY.equals(call.result())
        || Operation.STACK_OVERFLOW.equals(call.result());
  }
}
