package dev.jumpq.harness.faults;

import static dev.jumpq.harness.lockstep.Clause.optional;

import dev.jumpq.harness.lockstep.Clause;
import dev.jumpq.harness.lockstep.ClauseTrial;
import dev.jumpq.harness.lockstep.ClauseTrial.Depth;
import dev.jumpq.harness.lockstep.Lockstep;
import dev.jumpq.harness.run.Trial;
import dev.jumpq.harness.subject.Adapter;
import dev.jumpq.harness.subject.MissingMethodException;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Trait;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Methods that run their caller's code, which throws. After each fault the walk goes on, through
 * growth and full, and so shows any damage.
 */
final class CallbackClauses {
  /** One state in this many has a fault, so that faults do not keep a walk from full. */
  private static final int RARITY = 3;

  private static final int MOST_CALLBACKS = 6;

  private CallbackClauses() {}

  /** A fill that wedges the queue is the likeliest to cost a new JVM, so it comes last. */
  static List<Trial> trials() {
    return Stream.of(
            clause(
                "drain",
                "When drain's callback throws, the elements that it has not been given stay, and those that it has dealt with do not come again.",
                CallbackClauses::drain),
            clause(
                "drainTo",
                "When the target of drainTo throws, the elements that it has not been given stay.",
                CallbackClauses::drainTo),
            clause(
                "forEach",
                "When the action of forEach or forEachRemaining throws, the queue is as it was.",
                CallbackClauses::forEach),
            clause(
                "contains",
                "When an equals that contains calls throws, the queue is as it was.",
                state ->
                    read(
                        state,
                        "contains",
                        trap ->
                            state.expect(
                                "contains()", state.queue.contains(throwingEquals(trap)), false))),
            clause(
                "removeIf",
                "When the test of removeIf, removeAll or remove throws, every element that it has not chosen stays.",
                CallbackClauses::removeIf),
            clause(
                "addAll",
                "When the source of addAll throws, at most the elements before that are added.",
                CallbackClauses::addAll),
            clause(
                    "nullInBatch",
                    "When offerBatch meets a null, at most the elements before it are added.",
                    CallbackClauses::nullInBatch)
                .needing(Trait.OFFER_BATCH),
            clause(
                "fill",
                "When fill's supplier throws, at most the elements that it has supplied are added.",
                CallbackClauses::fill))
        .<Trial>map(clause -> new ClauseTrial(clause, Depth.USUAL))
        .toList();
  }

  private static Clause clause(String name, String promise, Consumer<Lockstep> fault) {
    return optional(
        "callback." + name,
        promise + " The queue goes on working.",
        state -> {
          if (state.model.isEmpty() || state.random.nextInt(RARITY) == 0) {
            fault.accept(state);
          }
          if (state.room() > 0 && !state.offer()) {
            throw state.mismatch("offer() gave false although there is room");
          }
        });
  }

  /** Springs at the first call in an empty queue, so that the shortest failure comes first. */
  private static Trap trap(Lockstep state, int most) {
    return new Trap(state, 1 + state.random.nextInt(Math.max(1, Math.min(most, MOST_CALLBACKS))));
  }

  /** Calls one of the forms that the subject has. A timed form gets no time. */
  private static void callAnyForm(
      Lockstep state, List<QueueMethod> forms, Trap trap, Object callback, int limit) {
    Adapter adapter = state.subject.adapter();
    List<QueueMethod> present = forms.stream().filter(adapter::has).toList();
    if (present.isEmpty()) {
      throw new MissingMethodException(forms.get(0));
    }
    QueueMethod form = present.get(state.random.nextInt(present.size()));
    trap.during(form.toString(), () -> adapter.callBack(form, state.queue, callback, limit, 0));
  }

  private static void drain(Lockstep state) {
    Trap trap = trap(state, state.model.size());
    List<Object> given = new ArrayList<>();
    List<QueueMethod> forms =
        List.of(QueueMethod.DRAIN_ALL, QueueMethod.DRAIN, QueueMethod.TIMED_DRAIN);
    callAnyForm(state, forms, trap, receiver(trap, given), state.model.size() + 1);
    settleRemoval(state, "drain()", given, given.size() - (trap.sprung() ? 1 : 0));
  }

  /** {@code BlockingQueue} lets an element end up in both collections. */
  private static void drainTo(Lockstep state) {
    Trap trap = trap(state, state.model.size());
    List<Object> given = new ArrayList<>();
    Consumer<Object> receiver = receiver(trap, given);
    Collection<Object> target =
        new Callbacks(trap) {
          @Override
          public boolean add(Object element) {
            receiver.accept(element);
            return true;
          }
        };
    trap.during("drainTo", () -> state.call(QueueMethod.DRAIN_TO, target, state.model.size() + 1));
    settleRemoval(state, "drainTo()", given, trap.sprung() ? 0 : given.size());
  }

  private static Consumer<Object> receiver(Trap trap, List<Object> given) {
    return element -> {
      given.add(element);
      trap.step();
    };
  }

  private static void settleRemoval(Lockstep state, String call, List<Object> given, int least) {
    state.expect(call, given, state.model.stream().limit(given.size()).toList());
    int before = state.model.size();
    state.removeFromModel(before - size(state, call, before - given.size(), before - least));
    state.expect("peek() after " + call, state.queue.peek(), state.model.peek());
  }

  private static void settleAddition(Lockstep state, String call, List<Object> supplied) {
    int before = state.model.size();
    int added = size(state, call, before, before + supplied.size()) - before;
    state.model.addAll(supplied.subList(0, added));
  }

  /** The size is asked before any poll, which could wait for ever on an unpublished claim. */
  private static int size(Lockstep state, String call, int least, int most) {
    int size = state.queue.size();
    if (size < least || size > most) {
      throw new Lockstep.Mismatch(
          "after the exception from %s, size() gave %d, not %s"
              .formatted(call, size, least == most ? least : least + " to " + most));
    }
    return size;
  }

  private static void forEach(Lockstep state) {
    int way = state.random.nextInt(3);
    read(
        state,
        List.of("forEach", "Iterator.forEachRemaining", "Spliterator.forEachRemaining").get(way),
        trap -> {
          Consumer<Object> action = element -> trap.step();
          switch (way) {
            case 0 -> state.queue.forEach(action);
            case 1 -> state.queue.iterator().forEachRemaining(action);
            default -> state.queue.spliterator().forEachRemaining(action);
          }
        });
  }

  private static void read(Lockstep state, String call, Consumer<Trap> action) {
    Trap trap = trap(state, state.model.size());
    trap.during(call, () -> action.accept(trap));
    size(state, call + "()", state.model.size(), state.model.size());
  }

  @SuppressWarnings("EqualsHashCode") // It equals nothing.
  private static Object throwingEquals(Trap trap) {
    return new Object() {
      @Override
      public boolean equals(Object other) {
        trap.step();
        return false;
      }
    };
  }

  private static void removeIf(Lockstep state) {
    if (state.model.isEmpty()) {
      return;
    }
    int before = state.model.size();
    Object chosen = state.anyHeld();
    Trap trap = trap(state, before);
    Predicate<Object> test =
        element -> {
          trap.step();
          return chosen.equals(element);
        };
    Collection<Object> unwanted =
        new Callbacks(trap) {
          @Override
          public boolean contains(Object element) {
            return test.test(element);
          }
        };
    switch (state.random.nextInt(3)) {
      case 0 -> trap.during("removeIf " + chosen, () -> state.queue.removeIf(test));
      case 1 -> trap.during("removeAll " + chosen, () -> state.queue.removeAll(unwanted));
      default -> trap.during("remove", () -> state.queue.remove(throwingEquals(trap)));
    }
    if (size(state, "a removal", before - 1, before) < before) {
      state.model.remove(chosen);
    }
  }

  private static void addAll(Lockstep state) {
    int most = Math.min(state.room(), MOST_CALLBACKS);
    if (most > 0) {
      Trap trap = trap(state, most);
      List<Object> elements = state.fresh(most);
      trap.during("addAll", () -> state.queue.addAll(new Callbacks(trap, elements)));
      settleAddition(state, "addAll()", elements.subList(0, trap.stepsSurvived()));
    }
  }

  private static void nullInBatch(Lockstep state) {
    int most = Math.min(state.room(), MOST_CALLBACKS);
    if (most > 0) {
      List<Object> elements = state.fresh(state.random.nextInt(most));
      Object[] batch = Arrays.copyOf(elements.toArray(), most);
      state.log("offerBatch of %d with null at %d".formatted(most, elements.size()));
      state.expectThrows(
          "offerBatch() with a null",
          NullPointerException.class,
          () -> state.subject.adapter().offerBatch(state.queue, batch, 0, most));
      settleAddition(state, "offerBatch()", elements);
    }
  }

  private static void fill(Lockstep state) {
    Trap trap = trap(state, state.model.size());
    List<Object> supplied = new ArrayList<>();
    Supplier<Object> source =
        () -> {
          trap.step();
          supplied.add(state.fresh());
          return supplied.get(supplied.size() - 1);
        };
    List<QueueMethod> forms =
        List.of(QueueMethod.FILL_ALL, QueueMethod.FILL, QueueMethod.TIMED_FILL);
    callAnyForm(state, forms, trap, source, MOST_CALLBACKS);
    settleAddition(state, "fill()", supplied);
  }

  /** A collection whose iterator takes a step of the trap for each element. */
  private static class Callbacks extends AbstractCollection<Object> {
    private final Trap trap;
    private final List<Object> elements;

    Callbacks(Trap trap) {
      this(trap, List.of());
    }

    Callbacks(Trap trap, List<Object> elements) {
      this.trap = trap;
      this.elements = elements;
    }

    @Override
    public Iterator<Object> iterator() {
      return elements.stream().peek(element -> trap.step()).iterator();
    }

    @Override
    public int size() {
      return elements.size();
    }
  }
}
