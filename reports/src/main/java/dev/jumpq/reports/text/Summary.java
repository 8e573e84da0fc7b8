package dev.jumpq.reports.text;

import dev.jumpq.reports.digest.Comparison;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.FaultDigest;
import dev.jumpq.reports.digest.Finding;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Standing;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Renders {@code summary.md}: short enough for a pull request, with the faults first. */
public final class Summary {
  /** GitHub refuses a comment of more than 65,536 characters. */
  private static final int MAX_LENGTH = 60_000;

  private static final int MAX_LISTED = 15;
  private static final int MAX_ROWS = 40;
  private static final int MAX_WITH_EVIDENCE = 7;

  private final Digest digest;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> toldNotes = new HashSet<>();
  private boolean cutShort;

  private Summary(Digest digest) {
    this.digest = digest;
  }

  public static String render(Digest digest) {
    return new Summary(digest).render();
  }

  private String render() {
    Run run = digest.run();
    add("## jumpq: " + PlainText.heading(run.verdict()));
    add(Markdown.text(digest.headline()));
    faultList();
    Comparison comparison = digest.comparison();
    if (comparison != null) {
      differences(comparison);
    }
    digest.faults().stream().limit(MAX_WITH_EVIDENCE).forEach(this::fault);
    eachAudit(this::changes);
    gaps("Inconclusive", Standing.INCONCLUSIVE);
    gaps("Did not run", Standing.NOT_RUN);
    eachAudit(this::sites);
    suites();
    run.members().forEach(this::conditions);
    return text.toString().stripTrailing()
        + (cutShort ? "\n\nCut short: `index.html` has the rest.\n" : "\n");
  }

  private void differences(Comparison comparison) {
    Digest.group(comparison.differences(), Comparison.Difference::kind)
        .forEach(
            (kind, differences) ->
                list(
                    kind.title(),
                    differences,
                    difference ->
                        Markdown.code(difference.row().key().toString())
                            + ": "
                            + Markdown.text(difference.explanation())));
  }

  private void faultList() {
    add(
        digest.faults().stream()
                .limit(MAX_ROWS)
                .map(
                    fault ->
                        "%d. %s%s: %s (%s)"
                            .formatted(
                                fault.number(),
                                fault.fault().known() ? "Known: " : "",
                                Markdown.code(fault.name()),
                                Markdown.text(fault.title()),
                                fault.size()))
                .collect(Collectors.joining("\n"))
            + rest(digest.faults(), MAX_ROWS));
    list("Gone since the baseline", digest.gone(), fault -> Markdown.text(Facts.gone(fault)));
    digest.baselineCaveats().forEach(caveat -> add(Markdown.text(caveat)));
  }

  /** One counterexample, the other checks by name, and the notes that are not told yet. */
  private void fault(FaultDigest fault) {
    if (fault.fault().known()) {
      return;
    }
    Check lead = fault.lead().check();
    add("### " + fault.number() + ". " + Markdown.code(fault.name()));
    add(
        Markdown.text(
            Words.join(
                " ",
                lead.description(),
                fault.where().isEmpty() ? "" : "On " + fault.where() + ".")));
    Check shortened =
        lead.toBuilder()
            .traces(lead.traces().stream().limit(1).toList())
            .outcomes(lead.traces().isEmpty() ? lead.outcomes() : List.of())
            .notes(lead.notes().stream().filter(toldNotes::add).toList())
            .build();
    String evidence = Markdown.block(PlainText.evidence(shortened, null));
    if (fault.number() == 1) {
      add(evidence);
    } else {
      fold("Evidence", evidence);
    }
    add(Markdown.block(Shell.quote(lead.rerun())));
    fold("Other checks that show it", bullets(fault.others(), Summary::describe));
  }

  private void gaps(String title, Standing standing) {
    list(title, digest.byReason(standing), Summary::describe);
  }

  private static String describe(List<Finding> group) {
    Check first = group.get(0).check();
    return Words.join(
        ": ",
        Markdown.code(first.suite() + " " + PlainText.names(group)),
        Markdown.text(first.reason()));
  }

  private void eachAudit(Consumer<Audit> section) {
    digest.run().members().stream().map(Run::audit).filter(Objects::nonNull).forEach(section);
  }

  private void changes(Audit audit) {
    List<Change> changes = digest.otherChanges(audit);
    if (changes.isEmpty()) {
      boolean same = audit.changes().isEmpty() && !audit.base().isEmpty();
      add(same ? "The code does not differ from the base." : "");
      return;
    }
    add(changes.size() < audit.changes().size() ? "### Other changes" : "### Changes");
    add(
        table(
            List.of("Verdict", "Change", "Where", "Field", "Access", "Why"),
            changes,
            change ->
                List.of(
                    Facts.judgement(change),
                    change.kind().id(),
                    Facts.place(change.site()),
                    change.site().field(),
                    Facts.transition(change),
                    change.reason())));
  }

  private void sites(Audit audit) {
    List<AuditedSite> answered =
        audit.sites().stream().filter(site -> site.answer() != null).toList();
    if (!answered.isEmpty()) {
      add("### Orderings");
      add(Markdown.text(Facts.answers(audit) + "."));
      Map<Boolean, List<AuditedSite>> needed =
          answered.stream()
              .collect(
                  Collectors.partitioningBy(site -> site.answer() == AuditedSite.Answer.NEEDED));
      add(siteTable(needed.getOrDefault(false, List.of())));
      fold("Needed", siteTable(needed.getOrDefault(true, List.of())));
    }
    Audit.Combination combination = audit.combination();
    if (combination != null) {
      add(Markdown.text(Words.join(": ", Facts.judgement(combination), combination.reason())));
    }
  }

  private static String siteTable(List<AuditedSite> sites) {
    return table(
        List.of("Where", "Field", "Access", "Answer", "Notes"),
        sites,
        site ->
            List.of(
                Facts.place(site),
                site.field(),
                Facts.access(site),
                Objects.requireNonNull(site.answer()).id(),
                Words.join(
                    "; ",
                    site.weakestPassing().isEmpty()
                        ? ""
                        : "weakest passing: " + site.weakestPassing(),
                    site.guardedBy().isEmpty() ? "" : "guarded by " + site.guardedBy(),
                    String.join("; ", site.notes()))));
  }

  private void suites() {
    Set<Standing> standings = Digest.tally(digest.findings()).keySet();
    add(
        table(
            Stream.concat(Stream.of("Suite"), standings.stream().map(Standing::id)).toList(),
            digest.bySuite().entrySet(),
            suite -> {
              Map<Standing, Integer> tally = Digest.tally(suite.getValue());
              return Stream.concat(
                      Stream.of(suite.getKey()),
                      standings.stream().map(standing -> Objects.toString(tally.get(standing), "")))
                  .toList();
            }));
    fold(
        "Did not run, but covered by another suite",
        bullets(digest.byReason(Standing.COVERED), Summary::describe));
    fold(
        "Not supported by the subject",
        bullets(digest.byReason(Standing.UNSUPPORTED), Summary::describe));
  }

  private void conditions(Run run) {
    String label = digest.comparison() == null ? "" : run.label() + " (" + run.verdict() + ")";
    List<String> notes = run.notes().stream().filter(toldNotes::add).toList();
    // An audit's notes say what it left out.
    boolean notesMatter = run.audit() != null;
    add(notesMatter ? bullets(notes, Markdown::text) : "");
    fold(
        "Platform and command",
        Words.join(
            "\n\n",
            Markdown.text(
                Words.join(
                    ": ",
                    label,
                    Words.join("; ", Facts.platform(run.platform()), Facts.conditions(run)))),
            Markdown.block(Shell.quote(run.command())),
            notesMatter ? "" : bullets(notes, Markdown::text)));
  }

  private <T> void list(String title, Collection<T> items, Function<T, String> show) {
    if (!items.isEmpty()) {
      add("### " + title);
      add(bullets(items, show));
    }
  }

  private static <T> String bullets(Collection<T> items, Function<T, String> show) {
    return items.stream()
            .limit(MAX_LISTED)
            .map(item -> "- " + show.apply(item))
            .collect(Collectors.joining("\n"))
        + rest(items, MAX_LISTED);
  }

  private static <T> String table(
      List<String> head, Collection<T> items, Function<T, List<String>> show) {
    return items.isEmpty()
        ? ""
        : Markdown.table(
                Stream.concat(Stream.of(head), items.stream().limit(MAX_ROWS).map(show)).toList())
            + rest(items, MAX_ROWS);
  }

  private static String rest(Collection<?> items, int shown) {
    return items.size() <= shown
        ? ""
        : "\n\nAnd " + (items.size() - shown) + " more in `index.html`.";
  }

  private void fold(String title, String block) {
    if (!block.isEmpty()) {
      add("<details><summary>" + title + "</summary>\n\n" + block + "\n\n</details>");
    }
  }

  private void add(String block) {
    cutShort |= text.length() + block.length() > MAX_LENGTH;
    if (!block.isEmpty() && !cutShort) {
      text.append(block).append("\n\n");
    }
  }
}
