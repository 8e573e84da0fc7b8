package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jumpq.reports.model.Platform;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Describes the machine and the JVM that run this code. */
public final class Platforms {
  private static final Pattern CPU_NAME =
      Pattern.compile("(?m)^\\s*(?:Model name|machdep.cpu.brand_string):\\s*(.+)$");

  private Platforms() {}

  public static Platform current() {
    return new Platform(
        cpu(),
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name") + " " + System.getProperty("os.version"),
        System.getProperty("os.arch"),
        "%s %s (%s)"
            .formatted(
                System.getProperty("java.vm.name"),
                Runtime.version(),
                System.getProperty("java.vm.vendor")),
        ManagementFactory.getRuntimeMXBean().getInputArguments());
  }

  private static String cpu() {
    ProcessBuilder query =
        System.getProperty("os.name").startsWith("Mac")
            ? new ProcessBuilder("sysctl", "machdep.cpu.brand_string")
            : new ProcessBuilder("lscpu");
    query.environment().put("LC_ALL", "C");
    try {
      Matcher name =
          CPU_NAME.matcher(new String(query.start().getInputStream().readAllBytes(), UTF_8));
      return name.find() ? name.group(1).strip() : "";
    } catch (IOException noSuchCommand) {
      return Objects.requireNonNullElse(System.getenv("PROCESSOR_IDENTIFIER"), "");
    }
  }
}
