package dev.jumpq.harness.lincheck;

import dev.jumpq.harness.spec.Call;
import dev.jumpq.harness.spec.RarePath;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.reports.model.Check;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one check has really run, and so how much its finding nothing is worth. */
final class RunCounts {
  private final Engine engine;
  private final Subject subject;
  private final Map<Script, Set<RarePath>> scripts = new HashMap<>();
  private final Set<Script> abandoned = new HashSet<>();
  private long runs;
  private boolean sawOverlap;

  RunCounts(Engine engine, Subject subject) {
    this.engine = engine;
    this.subject = subject;
  }

  void add(Script script, Runs done) {
    runs += done.count();
    if (done.abandoned()) {
      abandoned.add(script);
      return;
    }
    Set<RarePath> reached =
        scripts.computeIfAbsent(script, unused -> EnumSet.noneOf(RarePath.class));
    for (List<Call> history : done.allowed()) {
      reached.addAll(RarePath.of(script, subject, history));
      sawOverlap |= history.stream().anyMatch(call -> history.stream().anyMatch(call::overlaps));
    }
  }

  void addTo(Check.Builder check) {
    check.count("scenarios", scripts.size()).count(engine.unit, runs);
    for (RarePath path : RarePath.values()) {
      long count = scripts.values().stream().filter(reached -> reached.contains(path)).count();
      check.count("scenarios reaching " + path.id(), count);
    }
    if (!abandoned.isEmpty()) {
      check
          .count("scenarios abandoned", abandoned.size())
          .note("Abandoned, and not counted: scenarios in which " + engine.obstacle + ".");
    }
  }

  /** Why finding nothing proves nothing, if it does not. */
  Optional<String> blindSpot() {
    if (scripts.isEmpty()) {
      return Optional.of(
          abandoned.isEmpty() ? "no scenario ran" : "in every scenario " + engine.obstacle);
    }
    if (engine == Engine.STRESS) {
      return Optional.empty();
    }
    return sawOverlap
        ? Agent.uninstrumented(subject).map(name -> "Lincheck could not instrument " + name)
        : Optional.of("Lincheck never switched threads inside a call to the queue");
  }
}
