package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.Subject;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * The queue as a script's threads find it.
 *
 * @param chunk and {@code capacity} are what the subject is asked for
 * @param passed how many elements have been offered and polled again, which moves the positions
 * @param held how many it holds, numbered from {@value #FIRST_HELD}
 * @param backlog how many it was given at a time before they were polled, which makes a queue grow
 *     and may leave it with used chunks
 */
public record Start(int chunk, int capacity, int passed, int held, int backlog) {
  public static final int FIRST_HELD = 101;

  public Start(int chunk, int capacity, int passed, int held) {
    this(chunk, capacity, passed, held, 1);
  }

  public Start passing(int count) {
    return new Start(chunk, capacity, count, held, backlog);
  }

  public Start holding(int count) {
    return new Start(chunk, capacity, passed, count, backlog);
  }

  /** A new queue of the subject in this state. A refusal shows later, as a lost element. */
  public Queue<Object> build(Subject subject, Payload payload) {
    Queue<Object> queue = subject.create(chunk, capacity);
    int polled = 0;
    for (int offered = 1; offered <= passed + held; offered++) {
      queue.offer(payload.element(Math.max(Payload.IDENTICAL, FIRST_HELD - 1 + offered - passed)));
      for (boolean due = offered % backlog == 0 || offered == passed + held;
          due && polled < Math.min(offered, passed);
          polled++) {
        queue.poll();
      }
    }
    return queue;
  }

  public QueueModel model(Subject subject) {
    return new QueueModel(
        IntStream.range(FIRST_HELD, FIRST_HELD + held).boxed().toList(),
        subject.capacity(capacity),
        false,
        false);
  }

  /** Such as "chunk 2, capacity 4, holding 101 to 103". */
  public String describe(Subject subject) {
    return subject.describe(chunk, capacity)
        + ", "
        + (passed == 0 ? "" : passed + " offered and polled before, ")
        + (passed == 0 || backlog == 1 ? "" : "with a backlog of up to " + backlog + ", ")
        + (held == 0 ? "empty" : "holding " + FIRST_HELD)
        + (held < 2 ? "" : " to " + (FIRST_HELD + held - 1));
  }
}
