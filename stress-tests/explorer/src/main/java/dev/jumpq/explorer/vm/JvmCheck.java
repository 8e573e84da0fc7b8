package dev.jumpq.explorer.vm;

import java.util.Objects;
import java.util.Optional;

/** Tries the JDK internals that {@link Jvm} rests on, once, before anything needs them. */
public final class JvmCheck {
  private static final Optional<String> OBSTACLE = probe();

  private JvmCheck() {}

  /** Why the explorer cannot run on this JVM, if it cannot. */
  public static Optional<String> obstacle() {
    return OBSTACLE;
  }

  private static Optional<String> probe() {
    try {
      Jvm.read("", "value");
      return Optional.empty();
    } catch (LinkageError | Unsupported e) {
      Throwable reason = Objects.requireNonNullElse(e.getCause(), e);
      return Optional.of("this JVM does not let the explorer read its heap: " + reason);
    }
  }
}
