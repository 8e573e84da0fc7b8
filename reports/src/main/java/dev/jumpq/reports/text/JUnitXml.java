package dev.jumpq.reports.text;

import com.samskivert.mustache.Template;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Finding;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Renders {@code junit.xml}. A run that did not pass always holds a failure or an error. */
public final class JUnitXml {
  private static final Template TEMPLATE = Templates.compile("junit");

  private JUnitXml() {}

  /** One test case; {@code element} is failure, error, skipped, or empty for a pass. */
  record Case(
      String classname, String name, double seconds, String element, String message, String body) {
    String time() {
      return BigDecimal.valueOf(Math.round(seconds * 1000), 3).toPlainString();
    }
  }

  record Suite(String name, List<Case> cases) {
    int tests() {
      return cases.size();
    }

    long failures() {
      return count("failure");
    }

    long errors() {
      return count("error");
    }

    long skipped() {
      return count("skipped");
    }

    private long count(String element) {
      return cases.stream().filter(test -> test.element().equals(element)).count();
    }
  }

  public static String render(Digest digest) {
    List<Suite> suites = new ArrayList<>();
    Digest.group(
            digest.findings(), finding -> Words.join(".", finding.label(), finding.check().suite()))
        .forEach(
            (name, findings) ->
                suites.add(
                    new Suite(
                        name, findings.stream().map(finding -> toCase(name, finding)).toList())));
    // CI servers show skipped tests as green, so a run that is only incomplete needs a case.
    Verdict verdict = digest.run().verdict();
    if (verdict != Verdict.PASS
        && suites.stream().allMatch(suite -> suite.failures() + suite.errors() == 0)) {
      suites.add(
          new Suite(
              "run",
              List.of(new Case("run", "complete", 0, element(verdict), digest.headline(), ""))));
    }
    Suite all =
        new Suite("jumpq", suites.stream().flatMap(suite -> suite.cases().stream()).toList());
    return TEMPLATE.execute(Map.of("all", all, "suites", suites));
  }

  private static Case toCase(String suite, Finding finding) {
    Check check = finding.check();
    boolean explained = finding.ran() && check.verdict() != Verdict.PASS;
    return new Case(
        Words.join(".", suite, check.subject()),
        check.name(),
        check.seconds(),
        element(check.verdict()),
        Words.join(": ", finding.standing().id(), check.reason()),
        explained ? PlainText.check(check) : "");
  }

  private static String element(Verdict verdict) {
    return switch (verdict) {
      case FAIL -> "failure";
      case INCONCLUSIVE -> "error";
      case NOT_RUN -> "skipped";
      case PASS -> "";
    };
  }
}
