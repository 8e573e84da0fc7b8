package dev.jumpq.reports.digest;

import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Fault;
import dev.jumpq.reports.model.ModelName;
import dev.jumpq.reports.model.Platform;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Trace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Describes the parts of a result in a line each. */
public final class Facts {
  /** A value under a name. */
  public record Fact(String name, String value) {}

  private Facts() {}

  /** The start of a trace, each thread's calls, and the initial values. */
  public static List<Fact> opening(Trace trace) {
    List<Fact> facts = new ArrayList<>(List.of(new Fact("Start", trace.start())));
    for (int thread = 0; thread < trace.calls().size(); thread++) {
      facts.add(new Fact(trace.threads().get(thread), trace.calls().get(thread)));
    }
    facts.add(new Fact("Initially", String.join(", ", trace.initial())));
    facts.removeIf(fact -> fact.value().isEmpty());
    return facts;
  }

  public static String platform(Platform platform) {
    return Words.join(
        ", ",
        platform.cpu(),
        cores(platform),
        platform.os(),
        platform.arch(),
        platform.jvm(),
        String.join(" ", platform.flags()));
  }

  public static String cores(Platform platform) {
    return platform.cores() == 0 ? "" : Words.count(platform.cores(), "core");
  }

  /** When and how a run was made. */
  public static String conditions(Run run) {
    return Words.join(
        ", ",
        run.started(),
        run.seconds() > 0 ? "took " + Words.duration(run.seconds()) : "",
        run.budget().isEmpty() ? "" : "budget " + run.budget(),
        run.seed() == null ? "" : "seed " + run.seed(),
        run.toolVersion().isEmpty() ? "" : "jumpq " + run.toolVersion());
  }

  /** How much work a check did, such as {@code exhaustive, 1,204 executions, 80 ms}. */
  public static String effort(Check check) {
    StringJoiner effort = new StringJoiner(", ");
    if (check.search() != null) {
      effort.add(check.search().id());
    }
    if (check.bound() != null) {
      effort.add("complete to " + check.bound() + " preemptions and stale reads");
    }
    check.counts().forEach((what, count) -> effort.add(Words.number(count) + " " + what));
    if (check.seconds() > 0) {
      effort.add(Words.duration(check.seconds()));
    }
    return effort.toString();
  }

  /** The checks of a fault that has gone, and what it was. */
  public static String gone(Fault fault) {
    List<String> names = fault.checks().stream().map(Check.Key::name).distinct().toList();
    return Words.join(
        ": ",
        Words.firstFew(names, 4),
        Words.join(" ", Words.clip(fault.title(), 240), reach(fault)));
  }

  /** Such as {@code [tso: also on x86-64]}, or empty for a fault that no search found. */
  static String reach(Fault fault) {
    ModelName model = fault.model();
    return model == null ? "" : "[%s: %s]".formatted(model.id(), model.reach());
  }

  /** Such as {@code MpscQueue.offer}. */
  public static String method(AuditedSite site) {
    return Words.join(".", site.className().replaceFirst(".*[./]", ""), site.method());
  }

  /** Such as {@code MpscQueue.java:120}. */
  public static String location(AuditedSite site) {
    return Words.join(
        ":",
        site.sourceFile().replaceFirst(".*/", ""),
        site.line() > 0 ? Integer.toString(site.line()) : "");
  }

  /** The method and the line. */
  public static String place(AuditedSite site) {
    return Words.join(" ", method(site), location(site));
  }

  /** Such as {@code release store}. */
  public static String access(AuditedSite site) {
    return Words.join(" ", site.mode(), site.kind());
  }

  /** Such as {@code release store to opaque store}, with an arrow. */
  public static String transition(Change change) {
    if (change.kind() == Change.ChangeType.EDITED) {
      return "other code";
    }
    String before = change.before() == null ? "none" : access(change.before());
    String after = change.after() == null ? "none" : access(change.after());
    return before.equals(after) ? after : before + " → " + after;
  }

  public static String judgement(Change change) {
    return switch (change.verdict()) {
      case FAIL -> "harmful";
      case PASS -> change.alsoInBase() ? "no new violation; the base has a fault" : "no violation";
      case NOT_RUN -> "not reached";
      case INCONCLUSIVE ->
          change.alsoInBase() ? "inconclusive; the base has a fault" : "inconclusive";
    };
  }

  public static String judgement(Audit.Combination combination) {
    return switch (combination.verdict()) {
      case FAIL -> "The survivors do not survive together";
      case PASS -> "No violation with the survivors weakened together";
      case NOT_RUN, INCONCLUSIVE -> "Not known whether the survivors survive together";
    };
  }

  /** Such as {@code 9 needed, 2 not reached}. */
  public static String answers(Audit audit) {
    Map<AuditedSite.Answer, Integer> counts = new EnumMap<>(AuditedSite.Answer.class);
    for (AuditedSite site : audit.sites()) {
      if (site.answer() != null) {
        counts.merge(site.answer(), 1, Integer::sum);
      }
    }
    StringJoiner answers = new StringJoiner(", ");
    counts.forEach((answer, count) -> answers.add(count + " " + answer.id()));
    return Words.join(": ", Words.count(audit.sites().size(), "site"), answers.toString());
  }
}
