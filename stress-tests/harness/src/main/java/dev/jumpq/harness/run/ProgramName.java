package dev.jumpq.harness.run;

import java.util.Objects;

/** How this program is called, for the commands that reports print. */
public final class ProgramName {
  private ProgramName() {}

  /** The launcher as the user typed it. */
  public static String name() {
    return System.getProperty("jumpq.launcher", "jumpq");
  }

  public static String version() {
    return Objects.requireNonNullElse(
        ProgramName.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
