package dev.jumpq.reports;

import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Platform;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Shard;
import dev.jumpq.reports.model.SubjectInfo;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Puts the shards of a run back together. */
final class Shards {
  /** Options that may differ between machines without changing which checks a shard holds. */
  private static final Set<String> LOCAL_OPTIONS =
      Set.of("--shard", "--out", "--seed", "--budget", "--java", "--classpath");

  private Shards() {}

  /** Replaces the shards of each subject on each kind of platform with one run. */
  static List<Run> merge(List<Run> runs) {
    Map<Object, List<Run>> groups = new LinkedHashMap<>();
    for (Run run : runs) {
      Object group = run.shard() == null ? new Object() : target(run);
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(run);
    }
    return groups.values().stream()
        .map(group -> group.get(0).shard() == null ? group.get(0) : join(group))
        .toList();
  }

  /**
   * What was tested. CPU models and folders are left out: they vary within one pool of machines.
   */
  private static List<Object> target(Run run) {
    Platform platform = run.platform();
    List<Object> target =
        new ArrayList<>(List.of(platform.arch(), platform.jvm(), platform.flags()));
    for (SubjectInfo subject : run.subjects()) {
      target.add(subject.name());
      target.add(subject.expression());
      subject.classpath().forEach(entry -> target.add(entry.replaceFirst(".*[/\\\\](?=.)", "")));
    }
    return target;
  }

  private static Run join(List<Run> shards) {
    Run first = shards.get(0);
    Map<Integer, Run> byIndex = new HashMap<>();
    for (Run run : shards) {
      requireSame(first, run, "shard counts", other -> shard(other).count());
      requireSame(first, run, "jumpq versions", Run::toolVersion);
      requireSame(first, run, "options", Shards::sharedArguments);
      Run twin = byIndex.put(shard(run).index(), run);
      if (twin != null) {
        throw new ReportException(
            "shard "
                + shard(run)
                + " is given twice, as "
                + name(twin)
                + " and "
                + name(run)
                + "; to compare two sharded runs, merge each one first");
      }
    }

    int count = shard(first).count();
    Run.Builder merged = first.toBuilder().shard(null);
    List<Check> checks = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    notes.add(
        "Merged from "
            + shards.size()
            + " of "
            + Words.count(count, "shard")
            + "; the time is their sum.");
    for (int index = 1; index <= count; index++) {
      Run run = byIndex.get(index);
      if (run == null) {
        checks.add(missing(new Shard(index, count)));
        continue;
      }
      checks.addAll(run.checks());
      notes.addAll(run.notes());
      if (!run.platform().equals(first.platform())) {
        notes.add("Shard " + shard(run) + " ran on " + Facts.platform(run.platform()) + ".");
      }
      if (!Objects.equals(run.seed(), first.seed())) {
        notes.add("Shard " + shard(run) + " had seed " + run.seed() + ".");
      }
      if (!run.budget().equals(first.budget())) {
        notes.add("Shard " + shard(run) + " had a budget of " + run.budget() + ".");
      }
      // An inconclusive shard may be covered by another, but nothing makes up for a failure.
      if (run.verdict() == Verdict.FAIL) {
        merged.noBetterThan(Verdict.FAIL);
      }
    }
    return merged
        .label(first.label() + (shards.size() > 1 ? " +" + (shards.size() - 1) : ""))
        .command(without(first.command(), Set.of("--shard", "--out")))
        .seconds(shards.stream().mapToDouble(Run::seconds).sum())
        .interrupted(shards.stream().anyMatch(Run::interrupted))
        .notes(List.copyOf(notes))
        .checks(checks)
        .build();
  }

  private static Check missing(Shard shard) {
    return Check.builder("shards", "shard " + shard, "")
        .notRun("Missing shard: no result was given for it with this subject, architecture and JVM")
        .build();
  }

  private static void requireSame(Run one, Run other, String what, Function<Run, Object> part) {
    if (!part.apply(one).equals(part.apply(other))) {
      throw new ReportException(
          name(one)
              + " and "
              + name(other)
              + " are not shards of one run: their "
              + what
              + " differ ("
              + part.apply(one)
              + " and "
              + part.apply(other)
              + ")");
    }
  }

  /** Sorted, and without the program's name, so that only a real difference shows. */
  private static List<String> sharedArguments(Run run) {
    return without(run.command(), LOCAL_OPTIONS).stream()
        .skip(1)
        .flatMap(argument -> Stream.of(argument.split("=", 2)))
        .sorted()
        .toList();
  }

  private static List<String> without(List<String> command, Set<String> options) {
    List<String> kept = new ArrayList<>();
    boolean isValue = false;
    for (String argument : command) {
      if (!isValue && !options.contains(argument.split("=", 2)[0])) {
        kept.add(argument);
      }
      isValue = options.contains(argument);
    }
    return kept;
  }

  private static Shard shard(Run run) {
    return Objects.requireNonNull(run.shard());
  }

  private static String name(Run run) {
    return run.label().isEmpty() ? "shard " + shard(run) : run.label();
  }
}
