package dev.jumpq.harness.lockstep;

import dev.jumpq.harness.process.Abridged;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Symptom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A queue of the subject and the model of what it should hold, moved together. */
public final class Lockstep {
  /**
   * Elements start above the boxes that the JDK caches, so that equal ones need not be one object.
   */
  private static final int FIRST_ELEMENT = 1001;

  private static final int LONGEST_SHOWN_VALUE = 200;

  public final Subject subject;
  public final Queue<Object> queue;
  public final Deque<Object> model = new ArrayDeque<>();
  public final int capacity;
  public final Random random;
  public boolean closed;

  private final Sizes sizes;
  private final Runnable heartbeat;
  private final List<String> calls = new ArrayList<>();
  private String lastCall = "";
  private int repeats;
  private int nextElement = FIRST_ELEMENT;
  private long removed;

  /** The queue did not do what the model does. */
  public static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The call that was compared, without its arguments; "" if it was not one call. */
    final String call;

    public Mismatch(String message) {
      this("", message);
    }

    private Mismatch(String call, String message) {
      super(message);
      this.call = call.replaceAll("\\(.*\\)|\\d", "");
    }

    /** The comparison that failed: its call, and the methods below the catcher that made it. */
    public Symptom symptom(Class<?> catcher) {
      String comparison =
          Arrays.stream(getStackTrace())
              .takeWhile(frame -> !frame.getClassName().equals(catcher.getName()))
              .map(StackTraceElement::getMethodName)
              .filter(method -> !method.startsWith("lambda$"))
              .collect(Collectors.joining(" < "));
      return new Symptom(Symptom.SymptomType.WRONG_RESULT, call, comparison);
    }
  }

  public interface Action {
    void run() throws InterruptedException;
  }

  public Lockstep(Subject subject, Sizes sizes, Random random, Runnable heartbeat) {
    this.subject = subject;
    this.sizes = sizes;
    this.random = random;
    this.heartbeat = heartbeat;
    this.queue = subject.create(sizes.chunk(), sizes.capacity());
    this.capacity = subject.capacity(sizes.capacity());
  }

  /** An element that has not been used yet. */
  public Object fresh() {
    return nextElement++;
  }

  public List<Object> fresh(int count) {
    List<Object> elements = new ArrayList<>();
    while (elements.size() < count) {
      elements.add(fresh());
    }
    return elements;
  }

  /** Equal to an element of the queue, which must not be empty, but another object. */
  public Object anyHeld() {
    return ((Integer) held().get(random.nextInt(model.size()))).intValue();
  }

  public List<Object> held() {
    return new ArrayList<>(model);
  }

  public int room() {
    return Math.max(0, capacity - model.size());
  }

  public long removedCount() {
    return removed;
  }

  public BlockingQueue<Object> blocking() {
    return (BlockingQueue<Object>) queue;
  }

  public @Nullable Object call(QueueMethod extra, Object... arguments) {
    return subject.adapter().call(extra, queue, arguments);
  }

  /** The model follows the queue's answer: whether that was right is a clause of its own. */
  public boolean offer() {
    Object element = fresh();
    log("offer");
    return queue.offer(element) && model.add(element);
  }

  public void poll() {
    log("poll");
    expect("poll()", queue.poll(), removeFromModel());
  }

  public @Nullable Object removeFromModel() {
    removed += model.isEmpty() ? 0 : 1;
    return model.poll();
  }

  public List<Object> removeFromModel(int count) {
    List<Object> elements = new ArrayList<>();
    while (elements.size() < count && !model.isEmpty()) {
      elements.add(Objects.requireNonNull(removeFromModel()));
    }
    return elements;
  }

  /** Records a call that changes the queue, for the way back to a failure. */
  public void log(String call) {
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

  public String history() {
    List<String> runs = new ArrayList<>(calls);
    runs.add(repeats == 0 ? "no other call" : lastRun());
    return "A new queue (%s), then: %s"
        .formatted(subject.describe(sizes.chunk(), sizes.capacity()), String.join(", ", runs));
  }

  public void expect(String call, @Nullable Object actual, @Nullable Object expected) {
    if (!Objects.equals(actual, expected)) {
      throw mismatch(call, "%s gave %s, not %s".formatted(call, shown(actual), shown(expected)));
    }
  }

  public void expectThrows(String call, Class<? extends Exception> expected, Action action) {
    try {
      action.run();
    } catch (UnsupportedOperationException unsupported) {
      throw unsupported;
    } catch (RuntimeException | InterruptedException thrown) {
      if (!expected.isInstance(thrown)) {
        throw mismatch(
            call, "%s threw %s, not %s".formatted(call, thrown, expected.getSimpleName()));
      }
      return;
    }
    throw mismatch(call, call + " did not throw " + expected.getSimpleName());
  }

  public Mismatch mismatch(String what) {
    return mismatch("", what);
  }

  private Mismatch mismatch(String call, String what) {
    String bound = capacity == Subject.UNBOUNDED ? "" : " of " + capacity;
    return new Mismatch(call, "%s (the model holds %d%s)".formatted(what, model.size(), bound));
  }

  private static String shown(@Nullable Object value) {
    return Abridged.text(String.valueOf(value), LONGEST_SHOWN_VALUE);
  }
}
