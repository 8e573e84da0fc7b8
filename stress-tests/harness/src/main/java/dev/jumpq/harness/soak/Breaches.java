package dev.jumpq.harness.soak;

import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Symptom;
import dev.jumpq.reports.model.Symptom.SymptomType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The first evidence of each fault in one round, and how much work was done. Thread-safe. */
final class Breaches {
  static final String ELEMENTS = "elements";

  private final Map<Breach, Consumer<Check.Builder>> evidence = new ConcurrentHashMap<>();
  private final Map<String, Long> counts = new ConcurrentHashMap<>();

  void add(Breach fault, String reason) {
    add(fault, check -> check.fail(reason));
  }

  /** Adds evidence that has a symptom of its own. */
  void add(Breach fault, String reason, String details, Consumer<Check.Builder> symptom) {
    evidence.putIfAbsent(fault, check -> symptom.accept(check.fail(reason).details(details)));
  }

  void add(Breach fault, Consumer<Check.Builder> failure) {
    Symptom symptom = Symptom.of(SymptomType.WRONG_RESULT, fault.name());
    evidence.putIfAbsent(fault, failure.andThen(check -> check.symptom(symptom)));
  }

  void count(String what, long more) {
    counts.merge(what, more, Long::sum);
  }

  Map<Breach, Consumer<Check.Builder>> evidence() {
    return evidence;
  }

  Map<String, Long> counts() {
    return counts;
  }
}
