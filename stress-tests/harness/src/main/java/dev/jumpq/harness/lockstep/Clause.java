package dev.jumpq.harness.lockstep;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.subject.Trait;
import java.util.List;

/**
 * What one method promises, which is tried in many states of a queue.
 *
 * @param optional whether {@link UnsupportedOperationException} is an answer
 */
public record Clause(Property property, boolean optional, List<Trait> needs, Attempt attempt) {
  public interface Attempt {
    /** Calls the method and compares. A change to the queue is logged and made to the model too. */
    void tryOn(Lockstep state) throws InterruptedException;
  }

  public static Clause required(String name, String promise, Attempt attempt) {
    return new Clause(new Property(name, promise), false, List.of(), attempt);
  }

  public static Clause optional(String name, String promise, Attempt attempt) {
    return new Clause(new Property(name, promise), true, List.of(), attempt);
  }

  public Clause needing(Trait... traits) {
    return new Clause(property, optional, List.of(traits), attempt);
  }
}
