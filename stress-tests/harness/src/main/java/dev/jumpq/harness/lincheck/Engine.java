package dev.jumpq.harness.lincheck;

import java.time.Duration;

/** The two ways in which Lincheck runs a script. */
@SuppressWarnings("ImmutableEnumChecker") // A Duration is immutable.
enum Engine {
  /** Lincheck runs one thread at a time and chooses where to switch, fewest switches first. */
  MODEL(
      "model",
      "interleavings",
      150,
      Duration.ofSeconds(20),
      "the queue spins until a time, and the model checker stops the clock"),
  /** The threads run freely. */
  STRESS(
      "stress",
      "executions",
      1500,
      Duration.ofSeconds(2),
      "the machine kept a thread from running for seconds");

  /** The start of its checks' names. */
  final String prefix;

  /** What it calls its runs of a script. */
  final String unit;

  /** The runs of a first look at a script: for the model checker, about all with one preemption. */
  final int firstRuns;

  /** How long Lincheck waits for one run. The model checker's first also rewrites classes. */
  final Duration timeout;

  /** What makes it abandon a script, through no fault of the subject. */
  final String obstacle;

  Engine(String prefix, String unit, int firstRuns, Duration timeout, String obstacle) {
    this.prefix = prefix;
    this.unit = unit;
    this.firstRuns = firstRuns;
    this.timeout = timeout;
    this.obstacle = obstacle;
  }
}
