package dev.jumpq.reports.html;

import com.samskivert.mustache.Template;
import dev.jumpq.reports.digest.Comparison;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.text.Templates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Renders {@code index.html}: one file, which loads nothing and reads well without its script. */
public final class Page {
  private static final Template TEMPLATE = Templates.compile("html/page");
  private static final String STYLE =
      Templates.resource("html/page.css") + Templates.resource("html/evidence.css");
  private static final String SCRIPT =
      Templates.resource("html/page.js") + Templates.resource("html/arrows.js");

  private Page() {}

  public static String render(Digest digest) {
    Run run = digest.run();
    Comparison comparison = digest.comparison();
    List<AuditView> audits = new ArrayList<>();
    for (Run member : run.members()) {
      if (member.audit() != null) {
        audits.add(
            AuditView.of(
                member.audit(), "audit" + audits.size(), comparison == null ? "" : member.label()));
      }
    }
    Map<String, Object> page = new HashMap<>();
    page.put("style", STYLE);
    page.put("script", SCRIPT);
    page.put("verdict", run.verdict().id());
    page.put("headline", digest.headline());
    page.put("tally", Badge.tally(digest.findings()));
    page.put("compared", comparison != null);
    page.put("runs", run.members().stream().map(RunView::of).toList());
    page.put("differences", comparison == null ? List.of() : MatrixView.differences(comparison));
    page.put("attention", AttentionView.of(digest));
    page.put("audits", audits);
    page.put(
        "suites", comparison == null ? MatrixView.suites(digest) : MatrixView.suites(comparison));
    return TEMPLATE.execute(page);
  }
}
