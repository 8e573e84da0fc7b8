package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.model.Audit;
import dev.jumpq.reports.model.AuditedSite;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An audit's changes, its table of sites and its annotated source. */
record AuditView(
    String id,
    String label,
    Audit audit,
    List<ChangeView> changes,
    List<SiteView> sites,
    @Nullable Together together,
    List<SourceView> sources) {

  record ChangeView(Change change, List<SourceView.Line> excerpt, @Nullable TraceView trace) {
    Badge badge() {
      return new Badge(change.verdict().id(), Facts.judgement(change));
    }

    String where() {
      return Facts.place(change.site()) + (change.after() == null ? " (in the base)" : "");
    }

    String transition() {
      return Facts.transition(change);
    }

    boolean open() {
      return change.verdict() != Verdict.PASS;
    }
  }

  /** The survivors, weakened all at once. */
  record Together(
      Badge badge, String reason, List<SiteView.Link> links, @Nullable TraceView trace) {}

  String answers() {
    return Facts.answers(audit);
  }

  boolean hasBase() {
    return !changes.isEmpty() || (unchanged() && !audit.base().isEmpty());
  }

  boolean hasSites() {
    return !sites.isEmpty();
  }

  boolean unchanged() {
    return audit.changes().isEmpty();
  }

  boolean lacksSources() {
    return sources.isEmpty();
  }

  static AuditView of(Audit audit, String id, String label, Digest digest, SourceIndex index) {
    Map<String, List<String>> texts = new HashMap<>();
    audit.sources().forEach((name, text) -> texts.put(name, text.lines().toList()));

    List<SiteView> sites = new ArrayList<>();
    Map<String, SiteView> byId = new HashMap<>();
    for (AuditedSite site : audit.sites()) {
      boolean inSource = site.line() >= 1 && site.line() <= textOf(site, texts).size();
      SiteView view =
          new SiteView(
              site,
              id + "-site" + sites.size(),
              inSource,
              TraceView.ofNullable(site.counterexample(), index),
              new ArrayList<>(),
              new ArrayList<>());
      sites.add(view);
      byId.put(site.id(), view);
    }
    for (SiteView release : sites) {
      for (SiteView acquire : find(release.site().readBy(), byId)) {
        release.readBy().add(acquire.link());
        acquire.readsFrom().add(release.link());
      }
    }

    List<SourceView> sources = new ArrayList<>();
    Digest.group(
            sites.stream().filter(SiteView::inSource).toList(), view -> view.site().sourceFile())
        .forEach(
            (name, views) ->
                sources.add(SourceView.of(name, textOf(views.get(0).site(), texts), views)));
    List<ChangeView> changes =
        digest.otherChanges(audit).stream()
            .map(
                change ->
                    new ChangeView(
                        change,
                        SourceView.excerpt(audit, change),
                        TraceView.ofNullable(change.counterexample(), index)))
            .toList();
    Audit.Combination combination = audit.combination();
    return new AuditView(
        id,
        label,
        audit,
        changes,
        sites,
        combination == null ? null : together(combination, byId, index),
        sources);
  }

  private static Together together(
      Audit.Combination combination, Map<String, SiteView> byId, SourceIndex index) {
    // Survivors that fail together are a warning to the reader, and no fault of the subject.
    String tone = combination.verdict() == Verdict.PASS ? "neutral" : "inconclusive";
    return new Together(
        new Badge(tone, Facts.judgement(combination)),
        combination.reason(),
        find(combination.sites(), byId).stream().map(SiteView::link).toList(),
        TraceView.ofNullable(combination.counterexample(), index));
  }

  private static List<SiteView> find(List<String> ids, Map<String, SiteView> byId) {
    return ids.stream().map(byId::get).filter(Objects::nonNull).toList();
  }

  private static List<String> textOf(AuditedSite site, Map<String, List<String>> texts) {
    return texts.getOrDefault(site.sourceFile(), List.of());
  }
}
