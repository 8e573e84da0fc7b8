package dev.jumpq.benchmarks;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A jcstress test that grows with its number of threads, each of which calls {@code work} with a
 * number. The outcome must be the sum of those numbers.
 */
enum Family {
  COUNTER(
      List.of(64),
      List.of(8, 13),
      """
      final AtomicInteger counter = new AtomicInteger();
      void work(int number) { counter.getAndAdd(number); }
      int total() { return counter.get(); }
      """),
  SPIN_LOCK(
      List.of(8, 64),
      List.of(5, 9),
      """
      final AtomicInteger lock = new AtomicInteger();
      int count;
      void work(int number) {
        while (lock.get() != 0 || !lock.compareAndSet(0, 1)) {}
        count += number;
        lock.set(0);
      }
      int total() { return count; }
      """),
  MONITOR(
      List.of(7, 10),
      List.of(5, 7),
      """
      int count;
      void work(int number) {
        synchronized (this) { count += number; }
        synchronized (this) { count += number; }
      }
      int total() { return count / 2; }
      """),
  RING(
      List.of(5, 6, 7),
      List.of(4, 5),
      """
      final AtomicInteger tail = new AtomicInteger();
      final AtomicIntegerArray slots = new AtomicIntegerArray(2 * THREADS);
      void work(int number) { claim(number); claim(number); }
      void claim(int number) {
        int slot;
        do { slot = tail.get(); } while (!tail.compareAndSet(slot, slot + 1));
        slots.setRelease(slot, number);
      }
      int count;
      @Actor public void consume() {
        int sum = 0;
        for (int slot = 0; slot < 2 * THREADS; slot++) {
          int number;
          while ((number = slots.getAcquire(slot)) == 0) {}
          sum += number;
        }
        count = sum;
      }
      int total() { return count / 2; }
      """),
  TICKET_LOCK(
      List.of(64),
      List.of(8, 12),
      """
      final AtomicInteger next = new AtomicInteger();
      final AtomicInteger serving = new AtomicInteger();
      int count;
      void work(int number) {
        int ticket = next.getAndIncrement();
        while (serving.getAcquire() != ticket) {}
        count += number;
        serving.setRelease(ticket + 1);
      }
      int total() { return count; }
      """),
  STACK(
      List.of(4, 6),
      List.of(4, 5),
      """
      static class Node { int number; Node next; }
      final AtomicReference<Node> top = new AtomicReference<>();
      void work(int number) {
        Node node = new Node();
        node.number = number;
        Node first;
        do { first = top.get(); node.next = first; } while (!top.compareAndSet(first, node));
        do { first = top.get(); } while (!top.compareAndSet(first, first.next));
        if (first.number == 0) throw new AssertionError();
      }
      int total() { return top.get() == null ? SUM : 0; }
      """),
  LINKED_QUEUE(
      List.of(4, 6),
      List.of(4, 5),
      """
      static class Node { int number; final AtomicReference<Node> next = new AtomicReference<>(); }
      final Node head = new Node();
      final AtomicReference<Node> tail = new AtomicReference<>(head);
      void work(int number) {
        Node node = new Node();
        node.number = number;
        while (true) {
          Node last = tail.get(), next = last.next.get();
          if (last != tail.get()) continue;
          if (next != null) tail.compareAndSet(last, next);
          else if (last.next.compareAndSet(null, node)) { tail.compareAndSet(last, node); return; }
        }
      }
      int total() {
        int sum = 0;
        for (Node node = head.next.get(); node != null; node = node.next.get()) sum += node.number;
        return sum;
      }
      """),
  QUEUE_LOCK(
      List.of(5, 16),
      List.of(5, 7),
      """
      static class Node { volatile Node next; volatile boolean waits = true; }
      final AtomicReference<Node> tail = new AtomicReference<>();
      int count;
      void work(int number) {
        Node node = new Node(), before = tail.getAndSet(node);
        if (before != null) { before.next = node; while (node.waits) {} }
        count += number;
        Node next = node.next;
        if (next == null) {
          if (tail.compareAndSet(node, null)) return;
          while ((next = node.next) == null) {}
        }
        next.waits = false;
      }
      int total() { return count; }
      """),
  SEQUENCE_LOCK(
      List.of(9, 48),
      List.of(5, 11),
      """
      final AtomicInteger version = new AtomicInteger();
      final AtomicInteger left = new AtomicInteger();
      final AtomicInteger right = new AtomicInteger();
      void work(int number) {
        int before, one, other;
        do {
          before = version.getAcquire();
          one = left.getOpaque();
          other = right.getOpaque();
          VarHandle.acquireFence();
        } while (before % 2 != 0 || version.getOpaque() != before);
        if (one * number != other * number) throw new AssertionError();
      }
      @Actor public void write() {
        for (int before = 0; before < 4; before += 2) {
          version.setOpaque(before + 1);
          VarHandle.releaseFence();
          left.setOpaque(before + 1);
          right.setOpaque(before + 1);
          version.setRelease(before + 2);
        }
      }
      int total() { return SUM; }
      """),
  LAZY_VALUE(
      List.of(64),
      List.of(8, 10),
      """
      final AtomicInteger ready = new AtomicInteger();
      int value;
      void work(int number) {
        if (ready.getAcquire() == 0) {
          synchronized (this) {
            if (ready.getOpaque() == 0) { value = number; ready.setRelease(1); }
          }
        }
        if (value == 0) throw new AssertionError();
      }
      int total() { return value == 0 ? 0 : SUM; }
      """),
  STORE_BUFFERING(
      List.of(),
      List.of(14, 17),
      """
      final AtomicIntegerArray flags = new AtomicIntegerArray(THREADS);
      final int[] seen = new int[THREADS];
      void work(int number) {
        flags.set(number - 1, 1);
        seen[number - 1] = flags.get(number % THREADS);
      }
      int total() {
        int raised = 0;
        for (int flag : seen) raised += flag;
        return raised == 0 ? 0 : SUM;
      }
      """);

  private static final String TEST =
      """
      import java.lang.invoke.VarHandle;
      import java.util.concurrent.atomic.*;
      import org.openjdk.jcstress.annotations.*;
      import org.openjdk.jcstress.infra.results.I_Result;

      @JCStressTest @State
      @Outcome(id = "%5$d", expect = Expect.ACCEPTABLE)
      public class %1$s {
      static final int THREADS = %2$d, SUM = %5$d;
      %3$s%4$s
      @Arbiter public void end(I_Result result) { result.r1 = total(); }
      }
      """;

  /** The numbers of threads to try when all run the same code. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
  final List<Integer> alikeSizes;

  /** Those to try when each passes a number of its own. */
  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
  final List<Integer> unlikeSizes;

  private final String members;

  Family(List<Integer> alikeSizes, List<Integer> unlikeSizes, String members) {
    this.alikeSizes = alikeSizes;
    this.unlikeSizes = unlikeSizes;
    this.members = members;
  }

  String source(String name, int threads, boolean alike) {
    String actors =
        IntStream.rangeClosed(1, threads)
            .mapToObj(
                each ->
                    "@Actor public void actor%d() { work(%d); }".formatted(each, alike ? 1 : each))
            .collect(Collectors.joining("\n"));
    int sum = alike ? threads : threads * (threads + 1) / 2;
    return TEST.formatted(name, threads, members, actors, sum);
  }
}
