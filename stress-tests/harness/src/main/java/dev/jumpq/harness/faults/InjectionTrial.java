package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Pausing;
import dev.jumpq.harness.faults.ElementAccounting.Scope;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.spec.CallSites;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * An error is thrown at each place in turn, be it in the queue or in a class of the JDK that it
 * uses.
 *
 * @param methods a pattern for the queue's methods within which it is thrown
 * @param scripts in the {@link dev.jumpq.harness.spec.Notation}
 */
record InjectionTrial(
    Property property,
    Injected error,
    String methods,
    double weight,
    List<Trait> needs,
    List<String> scripts)
    implements FaultSearch.Source {
  enum Injected {
    /** At each allocation. */
    OUT_OF_MEMORY,
    /** At each call. An access through a VarHandle or Unsafe is one, to the interpreter. */
    STACK_OVERFLOW
  }

  InjectionTrial needing(Trait... traits) {
    return new InjectionTrial(property, error, methods, weight, List.of(traits), scripts);
  }

  /** Calls are too many to fail each in every interleaving, so those rely on the pauses. */
  @Override
  public Stream<FaultSearch> searches(Subject subject) {
    if (scenarios(subject, accounting -> {}).limit(1).anyMatch(this::failsUnlock)) {
      return Stream.empty();
    }
    List<FaultSearch> searches = new ArrayList<>();
    for (Script script : FaultScripts.read(scripts, subject).toList()) {
      int actors = script.threads().size();
      if (actors <= (error == Injected.OUT_OF_MEMORY ? Explorations.MOST_SEARCHED : 1)) {
        searches.add(search(script, subject, Pausing.NONE));
      }
      if (actors > 1) {
        searches.add(search(script, subject, Pausing.WHILE_OTHERS_RUN));
      }
    }
    return searches.stream();
  }

  private FaultSearch search(Script script, Subject subject, Pausing pausing) {
    return new FaultSearch(
        subject,
        property,
        List.of(property, script, pausing),
        (build, options) ->
            Explorer.explore(
                FaultScripts.scenario(script, build, Scope.AFTERWARDS),
                faults(new FailingSites(build, methods)).apply(options).withPausing(pausing)));
  }

  private Stream<Scenario> scenarios(Subject subject, Consumer<ElementAccounting> listener) {
    return FaultScripts.read(scripts, subject)
        .map(script -> FaultScripts.scenario(script, subject, Scope.AFTERWARDS, listener));
  }

  private UnaryOperator<Options> faults(FailingSites failing) {
    return options ->
        error == Injected.OUT_OF_MEMORY
            ? options.withFailingAllocations(failing)
            : options.withFailingCalls(failing);
  }

  /** Failing any call would fail unlock itself, and so every queue that is built on such a lock. */
  private boolean failsUnlock(Scenario scenario) {
    Options paused = Options.defaults().withWorkers(1).withPausing(Pausing.WHILE_OTHERS_RUN);
    return error == Injected.STACK_OVERFLOW
        && !CallSites.in(scenario, paused, FailingSites::isInJdkLock).found().isEmpty();
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) {
    Subject subject = session.subject();
    Set<String> remarks = new ConcurrentSkipListSet<>();
    AtomicLong faulted = new AtomicLong();
    Consumer<ElementAccounting> listener =
        accounting -> {
          faulted.addAndGet(accounting.hasFailedCall() ? 1 : 0);
          accounting.effectOfFailedCall().ifPresent(remarks::add);
        };
    List<Scenario> scenarios = scenarios(subject, listener).toList();
    if (failsUnlock(scenarios.get(0))) {
      return check.notSupported(
          "the queue takes the JDK's locks, which rely on stack that the JVM reserves for them");
    }
    FailingSites failing = new FailingSites(subject, methods);
    Explorations explorations = new Explorations();
    explorations.addWithFaults(session, scenarios, faults(failing));
    boolean allocates = error == Injected.OUT_OF_MEMORY;
    explorations
        .addTo(check)
        .count(allocates ? "allocation sites" : "call sites", failing.count())
        .count("histories that survive a failed call", faulted.get());
    Optional<String> outOfReach = Boundary.growth(subject).outOfReach();
    if (check.build().verdict() == Verdict.FAIL) {
      check.search(null);
    } else if (!allocates) {
      remarks.forEach(check::note);
      outOfReach.ifPresent(why -> check.note("Growth was not reached: " + why));
    } else if (outOfReach.isPresent()) {
      check.inconclusive(outOfReach.get());
    } else if (failing.count() == 0) {
      check.note("These calls allocated nothing, so nothing failed.");
    }
    return check;
  }
}
