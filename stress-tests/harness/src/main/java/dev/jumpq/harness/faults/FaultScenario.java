package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.harness.spec.Caller;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Threads that meet a fault. Afterwards another thread uses the queue and then empties it, which
 * shows whatever the fault has left behind, be it a lock, a claim or a wrong count.
 *
 * @param threads the first is the one that is paused
 */
record FaultScenario(Start start, List<Part> threads) {
  /** From the end of one chunk of 2, a batch needs several more. */
  private static final int BATCH_LENGTH = 4;

  private static final int TIME_OUT_MICROS = 5;

  /** Enough to try a failed link again, and to go on past it. */
  private static final int OFFERS_AFTERWARDS = 3;

  /** The calls of one thread. */
  record Part(String name, List<QueueMethod> calls) {
    static Part of(String name, QueueMethod... calls) {
      return new Part(name, List.of(calls));
    }

    Part then(int times, QueueMethod... more) {
      Stream<QueueMethod> repeated = Collections.nCopies(times, more).stream().flatMap(Stream::of);
      return new Part(name, Stream.concat(calls.stream(), repeated).toList());
    }
  }

  static FaultScenario of(Start start, Part... threads) {
    return new FaultScenario(start, List.of(threads));
  }

  Scenario scenario(Subject subject, ElementAccounting.Scope scope) {
    return scenario(subject, scope, remark -> {});
  }

  /** {@code remarks} hears what is no failure, but what the queue's users need to know. */
  Scenario scenario(Subject subject, ElementAccounting.Scope scope, Consumer<String> remarks) {
    Queue<Object> queue = start.build(subject);
    Scenario scenario = Scenario.named(start.describe(subject));
    List<Integer> offered = new ArrayList<>();
    for (Part part : threads) {
      scenario = scenario.withActor(part.name(), new Caller(number(part, offered), queue, subject));
    }
    Part afterwards =
        Part.of("afterwards", QueueMethod.SIZE)
            .then(OFFERS_AFTERWARDS, QueueMethod.OFFER)
            .then(mostLeft(subject, offered.size()) + 1, QueueMethod.POLL);
    return scenario
        .withArbiter(new Caller(number(afterwards, offered), queue, subject))
        .withJudge(
            history -> {
              ElementAccounting ledger =
                  new ElementAccounting(subject, start, history, threads.size());
              Optional<String> problem = ledger.problem(scope);
              if (problem.isEmpty()) {
                ledger.effectOfFailedCall().ifPresent(remarks);
              }
              return problem;
            });
  }

  private int mostLeft(Subject subject, int offered) {
    return Math.min(start.held() + offered + OFFERS_AFTERWARDS, subject.capacity(start.capacity()));
  }

  /** Gives each offer elements of its own, and adds them to {@code offered}. */
  private static List<Operation> number(Part part, List<Integer> offered) {
    List<Operation> operations = new ArrayList<>();
    for (QueueMethod kind : part.calls()) {
      Operation operation =
          new Operation(kind, kind.offers() ? offered.size() + 1 : 0, amount(kind));
      offered.addAll(operation.offered());
      operations.add(operation);
    }
    return operations;
  }

  private static int amount(QueueMethod kind) {
    return switch (kind) {
      case OFFER_BATCH -> BATCH_LENGTH;
      case OFFER_IF_SIZE_BELOW -> Integer.MAX_VALUE;
      case TIMED_OFFER, TIMED_POLL -> TIME_OUT_MICROS;
      default -> 0;
    };
  }
}
