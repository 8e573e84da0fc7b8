package dev.jumpq.explorer.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** What the workers of a long search need from the machine that they share. */
class MachineTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** The machine that an initialiser below outdates, as another worker might at that moment. */
  private static final CompletableFuture<Machine> INITIALIZING = new CompletableFuture<>();

  private static final class Outdating {
    static {
      INITIALIZING.join().withdraw(Reduction.SYMMETRIC_ACTORS);
    }
  }

  private volatile int number;
  private volatile String text = "";

  private static Machine running(Runnable actor, BooleanSupplier overdue) {
    return running(actor, new SetUp(0), overdue);
  }

  private static Machine running(Runnable actor, SetUp setUp, BooleanSupplier overdue) {
    Program.ThreadBody body = Program.ThreadBody.named("a", List.of(Program.Entry.running(actor)));
    return new Machine(new Program(List.of(body), false), setUp, Options.defaults(), overdue);
  }

  @Test
  void twoWorkersInterpretAtOnce() {
    // The interpreter asks for the time in the middle of a long computation.
    CountDownLatch inside = new CountDownLatch(2);
    Machine machine =
        running(
            () -> {
              int sum = number;
              for (int term = 0; term < 20_000; term++) {
                sum += term;
              }
              number = sum;
            },
            () -> !meet(inside));
    Node start = machine.start(0);
    CompletableFuture<Node> other = CompletableFuture.supplyAsync(() -> machine.next(start, 1));
    assertThat(machine.next(start, 0).type).isEqualTo(Op.Type.WRITE);
    assertThat(other.join().type).isEqualTo(Op.Type.WRITE);
  }

  private static boolean meet(CountDownLatch others) {
    others.countDown();
    try {
      return others.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Test
  void restartThatIsAskedForDuringAnInitialiserIsNotLost() {
    Machine machine = running(() -> number = 1, () -> false);
    INITIALIZING.complete(machine);
    machine.initialize(Outdating.class);
    assertThat(machine.isOutdated()).isTrue();
  }

  @Test
  void fenceThatASearchHasRuledOutStartsItAgain() {
    Runnable actor =
        () -> {
          if (number == 1) {
            VarHandle.acquireFence();
          }
        };
    SetUp setUp = new SetUp(0);
    Machine first = running(actor, setUp, () -> false);
    Node start = first.start(0);
    assertThat(first.next(start, 0).type).isEqualTo(Op.Type.DONE);
    assertThat(first.mayFence(0)).isFalse();
    assertThat(first.isOutdated()).isFalse();

    assertThat(first.next(start, 1).type).isEqualTo(Op.Type.FENCE);

    assertThat(first.isOutdated()).isTrue();
    assertThat(running(actor, setUp, () -> false).mayFence(0)).isTrue();
  }

  @Test
  void stringGoesWithTheLastStateThatMadeOrReadIt() {
    Machine machine =
        running(
            () -> {
              text = Integer.toString(number);
              String read = text;
              text = read;
            },
            () -> false);
    Node start = machine.startUnreduced(0);
    Node maker = machine.nextUnremembered(start, 7_001);
    Node reader = readerOf(machine, maker, machine.nextUnremembered(start, 7_002));
    long dropped = machine.nextUnremembered(start, 7_003).op.operand();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (machine.heap.madeValue(dropped) != null && System.nanoTime() - deadline < 0) {
      System.gc();
    }
    assertThat(machine.heap.madeValue(dropped)).isNull();
    assertThat(machine.nextUnremembered(start, 7_003).op.operand()).isNotEqualTo(dropped);
    assertThat(machine.export(reader.op.operand())).isEqualTo("7002");
    assertThat(machine.nextUnremembered(start, 7_001)).isEqualTo(maker);
  }

  private static Node readerOf(Machine machine, Node maker, Node writer) {
    Node reader = machine.nextUnremembered(machine.nextUnremembered(maker, 0), writer.op.operand());
    assertThat(reader.op.operand()).isEqualTo(writer.op.operand());
    return reader;
  }
}
