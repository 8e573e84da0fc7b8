package dev.jumpq.harness.contract;

import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** A queue of the subject and the model of what it should hold, moved together. */
final class Lockstep {
  /** Above the boxes that the JDK caches, so that an equal element need not be the same object. */
  private static final int FIRST_ELEMENT = 1001;

  private static final int LONGEST_SHOWN_VALUE = 200;

  final Subject subject;
  final Queue<Object> queue;
  final Deque<Object> model = new ArrayDeque<>();
  final int capacity;
  final Random random;
  boolean closed;

  private final Sizes sizes;
  private final Runnable heartbeat;
  private final List<String> calls = new ArrayList<>();
  private String lastCall = "";
  private int repeats;
  private int nextElement = FIRST_ELEMENT;
  private long removed;

  /** The queue did not do what the model does. */
  static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Mismatch(String message) {
      super(message);
    }
  }

  interface Action {
    void run() throws InterruptedException;
  }

  Lockstep(Subject subject, Sizes sizes, Random random, Runnable heartbeat) {
    this.subject = subject;
    this.sizes = sizes;
    this.random = random;
    this.heartbeat = heartbeat;
    this.queue = subject.create(sizes.chunk(), sizes.capacity());
    this.capacity = subject.capacity(sizes.capacity());
  }

  /** An element that has not been used yet. */
  Object fresh() {
    return nextElement++;
  }

  List<Object> fresh(int count) {
    List<Object> elements = new ArrayList<>();
    while (elements.size() < count) {
      elements.add(fresh());
    }
    return elements;
  }

  /** Equal to an element of the queue, which must not be empty, but another object. */
  Object anyHeld() {
    return ((Integer) held().get(random.nextInt(model.size()))).intValue();
  }

  List<Object> held() {
    return new ArrayList<>(model);
  }

  int room() {
    return Math.max(0, capacity - model.size());
  }

  long removedCount() {
    return removed;
  }

  BlockingQueue<Object> blocking() {
    return (BlockingQueue<Object>) queue;
  }

  @Nullable Object call(QueueMethod extra, Object... arguments) {
    return subject.adapter().call(extra, queue, arguments);
  }

  /** The model follows the queue's answer: whether that was right is a clause of its own. */
  boolean offer() {
    Object element = fresh();
    log("offer");
    return queue.offer(element) && model.add(element);
  }

  void poll() {
    log("poll");
    expect("poll()", queue.poll(), removeFromModel());
  }

  @Nullable Object removeFromModel() {
    removed += model.isEmpty() ? 0 : 1;
    return model.poll();
  }

  List<Object> removeFromModel(int count) {
    List<Object> elements = new ArrayList<>();
    while (elements.size() < count && !model.isEmpty()) {
      elements.add(Objects.requireNonNull(removeFromModel()));
    }
    return elements;
  }

  /** Records a call that changes the queue, for the way back to a failure. */
  void log(String call) {
    heartbeat.run();
    if (!call.equals(lastCall) && repeats > 0) {
      calls.add(lastRun());
      repeats = 0;
    }
    lastCall = call;
    repeats++;
  }

  private String lastRun() {
    return repeats > 1 ? lastCall + " x " + repeats : lastCall;
  }

  String history() {
    List<String> runs = new ArrayList<>(calls);
    runs.add(repeats == 0 ? "no other call" : lastRun());
    return "A new queue with %s, then: %s"
        .formatted(sizes.describe(subject), String.join(", ", runs));
  }

  void expect(String call, @Nullable Object actual, @Nullable Object expected) {
    if (!Objects.equals(actual, expected)) {
      throw mismatch("%s gave %s, not %s".formatted(call, shown(actual), shown(expected)));
    }
  }

  void expectThrows(String call, Class<? extends Exception> expected, Action action) {
    try {
      action.run();
    } catch (UnsupportedOperationException unsupported) {
      throw unsupported;
    } catch (RuntimeException | InterruptedException thrown) {
      if (!expected.isInstance(thrown)) {
        throw mismatch("%s threw %s, not %s".formatted(call, thrown, expected.getSimpleName()));
      }
      return;
    }
    throw mismatch(call + " did not throw " + expected.getSimpleName());
  }

  Mismatch mismatch(String what) {
    String bound = capacity == Subject.UNBOUNDED ? "" : " of " + capacity;
    return new Mismatch("%s (the model holds %d%s)".formatted(what, model.size(), bound));
  }

  private static String shown(@Nullable Object value) {
    String text = String.valueOf(value);
    return text.length() <= LONGEST_SHOWN_VALUE
        ? text
        : text.substring(0, LONGEST_SHOWN_VALUE) + "...";
  }
}
