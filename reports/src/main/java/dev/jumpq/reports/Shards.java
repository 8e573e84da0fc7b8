package dev.jumpq.reports;

import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Baseline;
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
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the shards of a run back together. */
final class Shards {
  private final ShardedCommand commands;

  Shards(ShardedCommand commands) {
    this.commands = commands;
  }

  /** Replaces the shards of each subject on each kind of platform with one run. */
  List<Run> merge(List<Run> runs) {
    return Digest.group(runs, run -> run.shard() == null ? new Object() : target(run))
        .values()
        .stream()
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

  private Run join(List<Run> shards) {
    Run first = shards.get(0);
    Map<Integer, Run> byIndex = new HashMap<>();
    for (Run run : shards) {
      requireSame(first, run, "shard counts", other -> shard(other).count());
      requireSame(first, run, "jumpq versions", Run::toolVersion);
      requireSame(first, run, "options", other -> commands.selection(other.command()));
      requireSame(first, run, "baselines' failures", Shards::knownFailures);
      Run twin = byIndex.put(shard(run).index(), run);
      if (twin != null) {
        throw new ReportException(
            "shard %s is given twice, as %s and %s; to compare two sharded runs, merge each one first"
                .formatted(shard(run), name(twin), name(run)));
      }
    }

    int count = shard(first).count();
    Run.Builder merged = first.toBuilder().shard(null);
    List<Check> checks = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    notes.add(
        "Merged from %d of %s; the time is their sum."
            .formatted(shards.size(), Words.count(count, "shard")));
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
        merged.verdict(Verdict.FAIL);
      }
    }
    return merged
        .label(first.label() + (shards.size() > 1 ? " +" + (shards.size() - 1) : ""))
        .command(commands.whole(first.command()))
        .seconds(shards.stream().mapToDouble(Run::seconds).sum())
        .interrupted(shards.stream().anyMatch(Run::interrupted))
        .notes(List.copyOf(notes))
        .checks(checks)
        .audit(joinAudits(shards))
        .sources(shards.stream().flatMap(run -> run.sources().stream()).distinct().toList())
        .build();
  }

  /** Each shard of an audit judges some of the sites or changes. */
  private static @Nullable Audit joinAudits(List<Run> shards) {
    List<Audit> audits = shards.stream().map(Run::audit).filter(Objects::nonNull).toList();
    if (audits.isEmpty()) {
      return null;
    }
    Map<String, AuditedSite> sites = new LinkedHashMap<>();
    Map<String, String> sources = new TreeMap<>();
    for (Audit audit : audits) {
      audit.sites().forEach(site -> sites.putIfAbsent(site.id(), site));
      sources.putAll(audit.sources());
    }
    return new Audit(
        List.copyOf(sites.values()),
        audits.size() == 1 ? audits.get(0).combination() : null,
        audits.get(0).base(),
        audits.stream().flatMap(audit -> audit.changes().stream()).toList(),
        sources);
  }

  private static List<Check.Key> knownFailures(Run run) {
    Baseline baseline = run.baseline();
    return baseline == null ? List.of() : baseline.failures().stream().map(Check::key).toList();
  }

  private static Check missing(Shard shard) {
    return Check.builder("shards", "shard " + shard, "")
        .notRun("Missing shard: no result was given for it with this subject, architecture and JVM")
        .build();
  }

  private static void requireSame(Run one, Run other, String what, Function<Run, Object> part) {
    if (!part.apply(one).equals(part.apply(other))) {
      throw new ReportException(
          "%s and %s are not shards of one run: their %s differ (%s and %s)"
              .formatted(name(one), name(other), what, part.apply(one), part.apply(other)));
    }
  }

  private static Shard shard(Run run) {
    return Objects.requireNonNull(run.shard());
  }

  private static String name(Run run) {
    return run.label().isEmpty() ? "shard " + shard(run) : run.label();
  }
}
