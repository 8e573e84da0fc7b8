package dev.jumpq.harness.run;

import dev.jumpq.reports.model.Check;

/** Hears how a command is getting on. */
public interface Progress extends AutoCloseable {
  /** Hears nothing. */
  Progress SILENT = new Progress() {};

  /** How many checks are to come in all. */
  default void expect(int checks) {}

  /** What runs from now on, in a word or two. */
  default void stage(String name) {}

  /** The check that is under way. */
  default void running(String check) {}

  default void finished(Check check) {}

  /** The command has ended. */
  @Override
  default void close() {}
}
