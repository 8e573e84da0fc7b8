package dev.jumpq.harness.audit;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.History;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.subject.Subject;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The one scenario in which the explorer runs the constructor, and so reaches its accesses. */
final class NewQueue {
  static final Property PROPERTY =
      new Property(
          "publish.NewQueue",
          "A queue that one thread builds and publishes safely works in another.");

  private static final String ELEMENT = "element";

  private volatile @Nullable Queue<Object> published;

  private NewQueue() {}

  static Scenario scenario(Subject subject) {
    NewQueue state = new NewQueue();
    return Scenario.named(PROPERTY.name())
        .withActor("builder", () -> state.published = subject.create(2, 4))
        .withActor("user", state::use)
        .withJudge(NewQueue::judge);
  }

  private void use() {
    Queue<Object> queue = published;
    if (queue != null) {
      Calls.begin("offer, then poll");
      Calls.end(queue.offer(ELEMENT) ? queue.poll() : null);
    }
  }

  private static Optional<String> judge(History history) {
    return history.calls().stream()
        .filter(call -> !ELEMENT.equals(call.result()))
        .findFirst()
        .map(call -> "a new queue did not give back the element that it was offered");
  }
}
