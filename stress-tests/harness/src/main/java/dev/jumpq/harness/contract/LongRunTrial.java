package dev.jumpq.harness.contract;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.lockstep.Lockstep;
import dev.jumpq.harness.lockstep.Sizes;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.spec.Notation;
import dev.jumpq.harness.spec.Payload;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.stream.Stream;

/** Passes more elements through one queue than 32 bits can count, if the time allows. */
public record LongRunTrial() implements SingleTrial {
  public static final Property PROPERTY =
      new Property(
          "queue.longRun",
          "A queue keeps working as elements pass through it, up to more than 2^32 of them if the budget allows.");

  private static final long GOAL = (1L << 32) + (1 << 20);

  /** Passed in any case. Their pace says whether the rest will fit. */
  private static final long FIRST_LEG = 1 << 21;

  /** An index that counts in twos or fours overflows before the number of elements does. */
  private static final int FIRST_POWER = 29;

  private static final int BURST = 100;
  private static final Sizes SIZES = new Sizes(128, 256);

  @Override
  public Property property() {
    return PROPERTY;
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) throws IllegalAccessException {
    try {
      judge(session, check);
    } catch (Lockstep.Mismatch mismatch) {
      check
          .fail(String.valueOf(mismatch.getMessage()))
          .symptom(mismatch.symptom(LongRunTrial.class));
    }
    return check;
  }

  private static void judge(Session session, Check.Builder check) throws IllegalAccessException {
    Subject subject = session.subject();
    Queue<Object> queue = subject.create(SIZES.chunk(), SIZES.capacity());
    pass(session, queue, 0, FIRST_LEG / 2);
    long began = System.nanoTime();
    pass(session, queue, FIRST_LEG / 2, FIRST_LEG);
    double nanosEach = (System.nanoTime() - began) / (FIRST_LEG / 2.0);
    OptionalLong suspect = suspect(subject, check);
    // A suspicion is worth the time of the trials that follow.
    Deadline end = suspect.isPresent() ? session.suiteDeadline() : session.deadline();
    long passed = FIRST_LEG;
    if (nanosEach * suspect.orElse(GOAL)
        < end.left().toNanos() * (suspect.isPresent() ? 2.0 : 1.0)) {
      for (; passed < GOAL && !end.passed(); passed += FIRST_LEG) {
        pass(session, queue, passed, passed + FIRST_LEG);
      }
    }
    check.count("elements", passed).pass();
    String rerun =
        "--check %s needs about %d s for this queue"
            .formatted(PROPERTY.name(), (long) (nanosEach * GOAL / 1e9) + 1);
    if (passed < GOAL && suspect.isPresent()) {
      check.inconclusive(
          "the queue fails if its counters are set to those of %d elements, and the budget did not allow a real run to there; %s"
              .formatted(suspect.getAsLong(), rerun));
    } else if (passed < GOAL) {
      check.note("The budget did not allow 2^32 elements; " + rerun + ".");
    }
  }

  /** The first power of two across which a queue that was fast-forwarded goes wrong. */
  private static OptionalLong suspect(Subject subject, Check.Builder check)
      throws IllegalAccessException {
    Start empty = Boundary.EMPTY.of(subject);
    String size = subject.has(Trait.SIZE) ? " size" : "";
    Script script =
        Notation.read(empty, ("offer offer offer" + size + " poll poll poll ").repeat(4));
    for (long elements = 1L << FIRST_POWER; elements < GOAL; elements *= 2) {
      Queue<Object> queue = empty.build(subject, Payload.ITEMS);
      if (!FastForward.advance(queue, subject.capacity(empty.capacity()), elements - 4)) {
        check.note("Its counters are not steady, so they could not be set forward.");
        return OptionalLong.empty();
      }
      Options options = Options.defaults().withWorkers(1).withMostExecutions(16);
      if (!Explorer.explore(ScriptScenarios.of(script, subject, queue), options)
          .violations()
          .isEmpty()) {
        return OptionalLong.of(elements);
      }
    }
    return OptionalLong.empty();
  }

  private static void pass(Session session, Queue<Object> queue, long from, long to) {
    Subject subject = session.subject();
    boolean counts = subject.has(Trait.SIZE) && subject.has(Trait.EXACT_SIZE);
    Object[] elements =
        Stream.generate(Object::new)
            .limit(Math.min(BURST, subject.capacity(SIZES.capacity())))
            .toArray();
    for (long passed = from; passed < to; passed += elements.length) {
      session.progress();
      for (Object element : elements) {
        require(queue.offer(element), "offer() gave false although there is room", passed);
      }
      require(!counts || queue.size() == elements.length, "size() was wrong", passed);
      for (Object element : elements) {
        require(element.equals(queue.poll()), "poll() did not give the oldest element", passed);
      }
    }
  }

  private static void require(boolean holds, String otherwise, long passed) {
    if (!holds) {
      throw new Lockstep.Mismatch("%s, after about %d elements".formatted(otherwise, passed));
    }
  }
}
