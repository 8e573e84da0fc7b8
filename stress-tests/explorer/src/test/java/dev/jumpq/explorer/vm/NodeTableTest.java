package dev.jumpq.explorer.vm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Options;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A full table keeps the nodes that are in use, and no edge leads out of it. */
class NodeTableTest {
  private volatile int input;
  private volatile int output;

  @Test
  void stateWithALargeArrayCountsAsMany() {
    Program.Entry filling =
        Program.Entry.running(
            () -> {
              int[] numbers = new int[10_000];
              Arrays.fill(numbers, input);
              output = numbers[input];
            });
    Program program = new Program(List.of(Program.ThreadBody.named("a", List.of(filling))), false);
    Machine machine = new Machine(program, new SetUp(0), Options.defaults(), () -> false);
    Node filled = machine.next(machine.start(0), 1);
    NodeTable table = new NodeTable(10_000 * Long.BYTES);
    Node small = table.intern(machine.start(0));
    table.intern(small);
    assertThat(table.hasEvicted()).isFalse();
    table.intern(filled);
    table.intern(small);
    assertThat(table.hasEvicted()).isTrue();
  }

  @Test
  void evictionSparesWhatTheSearchComesBackTo() {
    Program.Entry copying = Program.Entry.running(() -> output = input);
    Program program = new Program(List.of(Program.ThreadBody.named("a", List.of(copying))), false);
    Machine machine = new Machine(program, new SetUp(0), Options.defaults(), () -> false);
    NodeTable table = new NodeTable(8L * machine.startUnreduced(0).bytes);
    Node start = table.intern(machine.startUnreduced(0));
    Node hot = table.intern(machine.nextUnremembered(start, 0));
    start.connect(0, hot);
    hot.connect(0, hot);

    for (int value = 1; value <= 100; value++) {
      assertThat(start.follow(0)).isSameAs(hot);
      assertThat(hot.follow(0)).isSameAs(hot);
      start.connect(value, table.intern(machine.nextUnremembered(start, value)));
    }

    assertThat(table.hasEvicted()).isTrue();
    assertThat(start.successors()).hasSizeLessThanOrEqualTo(8);
  }
}
