package dev.jumpq.harness.cli;

import dev.jumpq.harness.run.Progress;
import java.io.PrintWriter;
import picocli.CommandLine.Help.Ansi;

/** Progress that is shown to the user until the command ends. */
interface Display extends Progress, AutoCloseable {
  static Display open(PrintWriter plainLines) {
    return Ansi.AUTO.enabled() ? new BarProgress() : new LineProgress(plainLines);
  }

  @Override
  default void close() {}
}
