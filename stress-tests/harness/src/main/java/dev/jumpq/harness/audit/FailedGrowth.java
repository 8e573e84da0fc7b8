package dev.jumpq.harness.audit;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.harness.litmus.Item;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.subject.Subject;
import java.util.Queue;

/** The store that unlocks a failed resize must still publish the elements before it. */
record FailedGrowth(Queue<Object> queue) {
  static final Property PROPERTY =
      new Property(
          "allocation.publication",
          "An element is safely published even if the next offer runs out of memory.");

  static Scenario scenario(Subject subject) {
    FailedGrowth state = new FailedGrowth(subject.create(2, 4));
    return Scenario.named(PROPERTY.name())
        .withActor("producer", state::produce)
        .withActor("consumer", state::consume);
  }

  private void produce() {
    try {
      queue.offer(new Item(1));
      queue.offer(new Item(2));
    } catch (OutOfMemoryError injected) {
      return;
    }
  }

  private void consume() {
    if (queue.poll() instanceof Item item && !item.isPublished()) {
      throw new IllegalStateException("the element was not safely published");
    }
  }
}
