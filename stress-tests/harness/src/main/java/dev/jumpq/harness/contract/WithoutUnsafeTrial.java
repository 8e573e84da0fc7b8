package dev.jumpq.harness.contract;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.lockstep.Sizes;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.run.Stacks;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.spec.CallSites;
import dev.jumpq.harness.spec.Notation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;

/** Loads the subject again where there is no {@code sun.misc.Unsafe}, and uses it. */
record WithoutUnsafeTrial() implements SingleTrial {
  private static final Property PROPERTY =
      new Property(
          "loading.withoutUnsafe",
          "A queue whose offer and poll do not use sun.misc.Unsafe loads and runs without it.");

  private static final Sizes SIZES = new Sizes(2, 16);

  @Override
  public Property property() {
    return PROPERTY;
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) {
    use(session.subject()); // A class that is missing anyway must not be blamed on Unsafe.
    try {
      use(session.subject().withoutUnsafe());
      check.pass();
    } catch (BadInputException | LinkageError denied) {
      Script script = Notation.read(Boundary.GROWTH.of(session.subject()), "offer poll* poll");
      CallSites unsafe =
          CallSites.in(
              ScriptScenarios.of(script, session.subject()),
              Options.defaults(),
              WithoutUnsafeTrial::callsUnsafe);
      if (!unsafe.found().isEmpty()) {
        check.notSupported("the queue is built on sun.misc.Unsafe");
      } else if (unsafe.exploration().hasLimit(Limit.Cause.UNSUPPORTED)) {
        check.inconclusive("the queue needs sun.misc.Unsafe, and the explorer cannot see where");
      } else {
        check
            .fail("the queue needs sun.misc.Unsafe, although its offer and poll never call it")
            .details(Stacks.of(denied))
            .symptom(Symptom.of(SymptomType.WRONG_RESULT, ""));
      }
    }
    return check;
  }

  private static boolean callsUnsafe(Site call) {
    return !call.stack().get(0).inJdk() && call.field().startsWith("Unsafe.");
  }

  /** Classes load on first use, so this calls each kind of method. Other checks judge results. */
  private static void use(Subject subject) {
    Queue<Object> queue = subject.create(SIZES.chunk(), SIZES.capacity());
    List<Runnable> calls =
        List.of(
            () -> IntStream.rangeClosed(0, SIZES.capacity()).forEach(queue::offer),
            queue::peek,
            queue::poll,
            () -> {
              String unused = queue.size() + queue.toString();
            },
            () -> queue.forEach(element -> {}),
            () -> subject.adapter().drain(queue, element -> {}, 2),
            () -> subject.adapter().fill(queue, () -> 0, 1),
            queue::clear);
    for (Runnable call : calls) {
      try {
        call.run();
      } catch (UnsupportedOperationException optional) {
        // An optional method.
      }
    }
  }
}
