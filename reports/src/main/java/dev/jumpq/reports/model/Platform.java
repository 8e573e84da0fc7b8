package dev.jumpq.reports.model;

import java.util.List;

/**
 * The machine and the JVM under test.
 *
 * @param cores 0 if unknown
 */
public record Platform(
    String cpu, int cores, String os, String arch, String jvm, List<String> flags) {
  public static final Platform UNKNOWN = new Platform("", 0, "", "", "", List.of());
}
