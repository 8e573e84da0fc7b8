package dev.jumpq.reports.text;

import dev.jumpq.reports.digest.Comparison;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.FaultDigest;
import dev.jumpq.reports.digest.Finding;
import dev.jumpq.reports.digest.OutcomeTable;
import dev.jumpq.reports.digest.Stretch;
import dev.jumpq.reports.digest.TimeAxis;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Standing;
import dev.jumpq.reports.model.Timeline;
import dev.jumpq.reports.model.Trace;
import dev.jumpq.reports.model.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Results as ASCII drawings for a terminal or a code block. Each text ends with a line break. */
public final class PlainText {
  private static final int TRACE_WIDTH = 132;
  private static final int MIN_THREAD_WIDTH = 28;
  private static final int MAX_HEADING = 600;
  private static final int MAX_DEPTH = 8;
  private static final int TIMELINE_WIDTH = 60;
  private static final int MAX_LISTED = 10;
  private static final int MAX_EVIDENCE_LINES = 150;
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

  private PlainText() {}

  /**
   * The start and the calls, then a column per thread. A read names the step whose write it saw,
   * and "!" marks a key step.
   */
  public static String trace(Trace trace) {
    StringBuilder text = new StringBuilder(line(trace.title()));
    Facts.opening(trace).forEach(fact -> text.append(labelled(fact)));
    Columns table = new Columns(" | ");
    table.add(Stream.concat(Stream.of("#"), trace.threads().stream()).toList());
    for (Stretch stretch : Stretch.of(trace)) {
      if (stretch.folded()) {
        table.addAcross("... " + stretch.length() + " folded");
      } else {
        IntStream.range(stretch.from(), stretch.to())
            .forEach(index -> addStep(table, trace, index));
      }
    }
    return text + table.render();
  }

  private static String labelled(Facts.Fact fact) {
    String line = Words.oneLine(fact.name() + ": " + Words.clip(fact.value(), MAX_HEADING));
    return String.join("\n  ", wrap(line, TRACE_WIDTH)) + "\n";
  }

  private static void addStep(Columns table, Trace trace, int index) {
    int threads = trace.threads().size();
    int width = Math.max(MIN_THREAD_WIDTH, TRACE_WIDTH / threads);
    Trace.Step step = trace.steps().get(index);
    String number = (index + 1) + (step.highlight() || step.stale() ? "!" : "");
    String indent = " ".repeat(Math.max(0, Math.min(step.depth(), MAX_DEPTH)));
    for (String piece : wrap(describe(step), width - indent.length())) {
      List<String> row = new ArrayList<>(Collections.nCopies(threads + 1, ""));
      row.set(0, number);
      row.set(step.thread() + 1, indent + (number.isEmpty() ? "  " : "") + piece);
      table.add(row);
      number = "";
    }
  }

  private static String describe(Trace.Step step) {
    return Words.join(
        " ",
        step.text(),
        step.mode().isEmpty() ? "" : "[" + step.mode() + "]",
        step.readsFrom() == null ? "" : "<-#" + (step.readsFrom() + 1),
        step.stale() ? "STALE" : "",
        step.missed() == null ? "" : "missed #" + (step.missed() + 1),
        step.location().isEmpty()
            ? ""
            : "(" + Words.join(" ", step.location(), step.context()) + ")");
  }

  /** Breaks at spaces only, so that names and source locations can still be searched for. */
  private static List<String> wrap(String text, int width) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    while (text.length() - start > width) {
      int space = text.lastIndexOf(' ', start + width);
      if (space <= start) {
        space = text.indexOf(' ', start + width);
      }
      if (space < 0) {
        break;
      }
      pieces.add(text.substring(start, space));
      start = space + 1;
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  /** A row per call, with a bar from its start to its end. Key calls are drawn with "#". */
  public static String timeline(Timeline timeline) {
    TimeAxis axis = TimeAxis.of(timeline);
    double scale = Math.min(4, (double) TIMELINE_WIDTH / Math.max(1, axis.ticks()));
    Columns table = new Columns("  ");
    for (TimeAxis.Bar each : axis.bars()) {
      Timeline.Call call = each.call();
      int from = (int) (each.from() * scale);
      int to = (int) (each.to() * scale);
      String bar =
          from == to ? "|" : "|" + (call.highlight() ? "#" : "-").repeat(to - from - 1) + "|";
      table.add(
          List.of(
              each.line(),
              call.thread(),
              call.label(),
              " ".repeat(from) + bar,
              call.start() + ".." + call.end()));
    }
    return table.render();
  }

  /** A check in full: its verdict and reason, its evidence and the command that reruns it. */
  public static String check(Check check) {
    return line(Words.join(": ", heading(check.verdict()) + " " + check.key(), check.reason()))
        + line(check.description())
        + evidence(check, null)
        + (check.rerun().isEmpty() ? "" : printable("Rerun: " + Shell.quote(check.rerun())));
  }

  /** The last lines of a run: the faults, one in full, what did not run, and the verdict. */
  public static String summary(Run run, Path page) {
    Digest digest = new Digest(run);
    StringBuilder text = new StringBuilder(faults(digest));
    Comparison comparison = digest.comparison();
    if (comparison == null) {
      digest.faults().stream()
          .limit(1)
          .filter(first -> !first.fault().known())
          .forEach(first -> text.append(clipped(check(first.lead().check()))));
    } else {
      list(
          text,
          comparison.differences(),
          difference -> "DIFFERS " + difference.row().key() + ": " + difference.explanation());
    }
    if (run.audit() != null) {
      text.append(audit(run.audit()));
      run.notes().forEach(note -> text.append(line("Note: " + note)));
    }
    digest.baselineCaveats().forEach(caveat -> text.append(line("Note: " + caveat)));
    list(text, digest.byReason(Standing.INCONCLUSIVE), PlainText::group);
    list(text, digest.byReason(Standing.NOT_RUN), PlainText::group);
    String unsupported = digest.unsupported();
    return text
        + line("Report: " + page)
        + line(
            Words.join(
                " ",
                heading(run.verdict()) + ": " + digest.headline(),
                unsupported.isEmpty() ? "" : "Unsupported: " + unsupported + "."));
  }

  /** The count of faults and a line for each, or "" if there is nothing to count. */
  static String faults(Digest digest) {
    StringBuilder text = new StringBuilder(line(digest.faultCount()));
    for (FaultDigest fault : digest.faults()) {
      text.append(
          line(
              "%d. %s %s%s: %s (%s)"
                  .formatted(
                      fault.number(),
                      fault.fault().known() ? "KNOWN" : "FAIL",
                      fault.name(),
                      fault.where().isEmpty() ? "" : " [" + fault.where() + "]",
                      fault.title().replace("→", "->"),
                      fault.size())));
    }
    digest.gone().forEach(fault -> text.append(line("GONE " + Facts.gone(fault))));
    return text.toString();
  }

  private static String clipped(String text) {
    List<String> lines = text.lines().toList();
    return "\n"
        + (lines.size() <= MAX_EVIDENCE_LINES
            ? text
            : String.join("\n", lines.subList(0, MAX_EVIDENCE_LINES))
                + "\n... the report has the rest\n")
        + "\n";
  }

  /** A row for each change, or for each site that was weakened. */
  private static String audit(Audit audit) {
    Columns table = new Columns("  ");
    for (Change change : audit.changes()) {
      table.add(
          List.of(
              Facts.judgement(change),
              Facts.location(change.site()),
              Facts.method(change.site()),
              change.site().field(),
              change.kind().id() + ": " + Facts.transition(change).replace("→", "->")));
    }
    if (!audit.base().isEmpty()) {
      return audit.changes().isEmpty()
          ? line("The code does not differ from the base.")
          : table.render();
    }
    // Tests reach little of a large library, and the rest would bury their answers.
    List<AuditedSite> reached =
        audit.sites().stream()
            .filter(site -> site.answer() != AuditedSite.Answer.NOT_REACHED)
            .toList();
    for (AuditedSite site :
        audit.sites().size() - reached.size() > MAX_LISTED ? reached : audit.sites()) {
      table.add(
          List.of(
              Facts.location(site),
              Facts.method(site),
              Words.join(" ", Facts.access(site), site.field()),
              site.answer() == null ? "" : site.answer().id(),
              site.answer() == AuditedSite.Answer.NEEDED
                  ? site.guardedBy()
                  : site.weakestPassing()));
    }
    Audit.Combination together = audit.combination();
    return table.render()
        + line(Facts.answers(audit))
        + (together == null
            ? ""
            : line(Words.join(": ", Facts.judgement(together), together.reason())));
  }

  private static String group(List<Finding> findings) {
    Check first = findings.get(0).check();
    return Words.join(
        ": ",
        heading(first.verdict()) + " " + first.suite() + " " + names(findings),
        Words.clip(first.reason(), 300));
  }

  /** The first few checks by name, with their subjects if there is only one name. */
  static String names(List<Finding> findings) {
    List<String> names =
        findings.stream().map(finding -> finding.check().name()).distinct().toList();
    String subjects = Words.firstFew(findings.stream().map(Finding::where).distinct().toList(), 8);
    return Words.firstFew(names, 4) + (subjects.isEmpty() ? "" : " [" + subjects + "]");
  }

  private static <T> void list(StringBuilder text, Collection<T> items, Function<T, String> show) {
    items.stream().limit(MAX_LISTED).forEach(item -> text.append(line(show.apply(item))));
    if (items.size() > MAX_LISTED) {
      text.append("... and ").append(items.size() - MAX_LISTED).append(" more\n");
    }
  }

  /** Drawings, outcomes, details and notes. */
  static String evidence(Check check, @Nullable Check counterpart) {
    List<String> blocks = new ArrayList<>();
    for (Trace trace : check.traces()) {
      blocks.add(trace(trace.under(check.reason())));
    }
    blocks.add(check.timeline() == null ? "" : timeline(check.timeline()));
    blocks.add(outcomes(OutcomeTable.of(check, counterpart)));
    blocks.add(printable(check.details()));
    blocks.add(
        check.notes().stream().map(note -> line("Note: " + note)).collect(Collectors.joining()));
    return Words.join("\n", blocks.toArray(String[]::new));
  }

  private static String outcomes(OutcomeTable outcomes) {
    if (outcomes.lines().isEmpty()) {
      return "";
    }
    OutcomeTable.Line first = outcomes.lines().get(0);
    boolean model = first.model().occurrence() != OutcomeTable.Occurrence.NOT_RUN;
    boolean hardware = first.hardware().occurrence() != OutcomeTable.Occurrence.NOT_RUN;
    Columns table = new Columns("  ");
    table.add(
        List.of(
            "",
            "outcome",
            "declared",
            model ? "model" : "",
            hardware ? "hardware" : "",
            "meaning"));
    for (OutcomeTable.Line line : outcomes.lines()) {
      table.add(
          List.of(
              line.violation() ? "!" : "",
              line.declared().id(),
              line.expectation(),
              model ? tally(line.model()) : "",
              hardware ? tally(line.hardware()) : "",
              line.declared().description()));
    }
    return table.render();
  }

  private static String tally(OutcomeTable.Tally tally) {
    return tally.count() > 0 ? Words.number(tally.count()) : tally.occurrence().text();
  }

  static String heading(Verdict verdict) {
    return verdict.id().toUpperCase(Locale.ROOT);
  }

  private static String line(String text) {
    return text.isEmpty() ? "" : Words.oneLine(text) + "\n";
  }

  /** Drops the characters with which a subject's message could steer the terminal. */
  private static String printable(String text) {
    return text.isEmpty() ? "" : CONTROLS.matcher(text).replaceAll("").stripTrailing() + "\n";
  }
}
