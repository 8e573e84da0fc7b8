package dev.jumpq.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/** The threads on the other side of the queue from JMH's, which is the one that counts. */
final class Crew {
  /** Sends one block of messages, or gives up once the crew has stopped. */
  interface Job {
    void send() throws InterruptedException;
  }

  // Places in counts, a cache line apart.
  private static final int SENT = 16;
  private static final int DELIVERED = 32;

  private final AtomicLongArray counts = new AtomicLongArray(48);
  private final List<Thread> threads = new ArrayList<>();
  private final long backlogLimit;
  private final Idle idle;
  private volatile boolean stopped;

  /** For jobs that set their own pace. */
  Crew() {
    idle = Idle.BRIEF;
    backlogLimit = 0;
  }

  /** An unbounded queue would let producers fill the heap, so they keep to the capacity. */
  Crew(String queue, Size size, Idle idle) {
    this.idle = idle;
    backlogLimit = Contender.isUnbounded(queue) ? size.capacity() : 0;
  }

  void start(int count, Job job) {
    for (int i = 0; i < count; i++) {
      Thread thread = new Thread(() -> work(job), "crew-" + i);
      thread.setDaemon(true);
      threads.add(thread);
      thread.start();
    }
  }

  private void work(Job job) {
    long allowed = 0;
    try {
      while (!stopped) {
        if (backlogLimit > 0) {
          long sent = counts.getAndAdd(SENT, Pipe.BLOCK);
          for (int failures = 0; sent >= allowed && !stopped; ) {
            allowed = counts.get(DELIVERED) + backlogLimit;
            failures = sent >= allowed ? idle.pause(failures) : 0;
          }
        }
        job.send();
      }
    } catch (InterruptedException stop) {
      Thread.currentThread().interrupt();
    }
  }

  void blockDelivered() {
    if (backlogLimit > 0) {
      counts.setRelease(DELIVERED, counts.getPlain(DELIVERED) + Pipe.BLOCK);
    }
  }

  void offer(Pipe pipe, Message message) {
    for (int failures = 0; !pipe.offer(message) && !stopped; ) {
      failures = idle.pause(failures);
    }
  }

  void offerAll(Pipe pipe, Message[] messages) {
    for (int sent = 0, failures = 0; sent < messages.length && !stopped; ) {
      int count = pipe.offerBatch(messages, sent);
      failures = count == 0 ? idle.pause(failures) : 0;
      sent += count;
    }
  }

  void stop() throws InterruptedException {
    stopped = true;
    threads.forEach(Thread::interrupt);
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
