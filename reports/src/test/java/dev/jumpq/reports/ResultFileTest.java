package dev.jumpq.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultFileTest {
  private static final String MINIMAL =
      """
      {"schemaVersion": 1, "verdict": "pass", "platform": {}, "checks": [
        {"suite": "litmus", "name": "claim.TwoProducers", "subject": "bounded", "verdict": "pass",
         "outcomes": [{"id": "1, 2", "expect": "ACCEPTABLE", "count": 51234}]}]}
      """;

  @TempDir Path folder;

  private Run read(String json) throws IOException {
    Files.writeString(folder.resolve(Reports.RESULT), json);
    return Reports.read(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"passing", "failing", "history", "audit", "comparison"})
  void everyFileComesFromTheJsonAlone(String sample) throws IOException {
    Run run = Samples.named(sample);
    Rendered first = Rendered.of(run, folder.resolve("first"));
    Run reread = Reports.read(first.folder());
    assertThat(reread).isEqualTo(run.withLabel("first"));
    Rendered second = Rendered.of(Samples.combine(List.of(reread)), folder.resolve("second"));
    for (String name : Reports.FILES) {
      assertThat(second.text(name)).isEqualTo(first.text(name));
    }
    assertThat(first.folder().toFile().list()).containsExactlyInAnyOrderElementsOf(Reports.FILES);
  }

  /** The stored file stands for users' saved runs: never regenerate it. */
  @Test
  void aStoredVersion1ResultOpensWhole() throws IOException {
    Path stored = Path.of("src/test/resources/schema-1/result.json");
    Rendered rendered = Rendered.of(Reports.read(stored).withLabel(""), folder);
    JsonNode written = Json.MAPPER.readTree(rendered.text(Reports.RESULT));
    // The faults are computed, and are all that is added.
    ((ObjectNode) written).remove("faults");
    written.path("runs").forEach(run -> ((ObjectNode) run).remove("faults"));
    assertThat(written).isEqualTo(Json.MAPPER.readTree(stored.toFile()));
    assertThat(rendered.page().text())
        .contains("stale read", "poll() -> 8", "HEAD.setRelease", "901,234", "Neoverse-N1");
  }

  @Test
  void aMinimalResultOpens() throws IOException {
    Run run = read(MINIMAL);
    assertThat(run.verdict()).isEqualTo(Verdict.PASS);
    assertThat(Rendered.of(run, folder).page().text()).contains("claim.TwoProducers", "51,234");
  }

  @Test
  void lineEndingsByteOrderMarksAndExtraKeysChangeNothing() throws IOException {
    String saved =
        "\uFEFF"
            + MINIMAL
                .replace("\n", "\r\n")
                .replace("{\"", "{\"extra\": {\"schemaVersion\": 9}, \"");
    assertThat(read(saved)).isEqualTo(read(MINIMAL));
  }

  @Test
  void theWorseOfTheStatedAndTheComputedVerdictHolds() throws IOException {
    assertThat(read(MINIMAL.replace("\"pass\",\n", "\"fail\",\n")).exitCode()).isEqualTo(1);
    assertThat(Samples.combine(List.of(read(MINIMAL.replaceFirst("pass", "fail")))).exitCode())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      : 1, "verdict": "pass" | : 2, "verdict": {}   | 1: schemaVersion 2 is newer
      "schemaVersion": 1,    | ''                   | 3: not a jumpq result
      "schemaVersion": 1     | "schemaVersion": "a" | 1: schemaVersion must be
      51234}]}]}             | 51                   | 4: the file is truncated
      51234}]}]}             | 51234}]}]} {}        | 3: more follows
      "litmus",              | "litmus"             | 2: not valid JSON
      "subject"              | "suite"              | 2: not valid JSON: Duplicate field
      "ACCEPTABLE"           | "FINE"               | 3: checks[0].outcomes[0].expect: "FINE" is not one of
      51234                  | -1                   | 3: checks[0].outcomes[0]: count -1 is negative
      , "count": 51234       | ''                   | 3: checks[0].outcomes[0].count: missing
      , "count": 51234       | , "count": null      | 3: checks[0].outcomes[0].count: missing
      "name"                 | "title"              | 3: checks[0].name: missing
      "checks"               | "tests"              | 3: checks: missing
      "checks": [            | "checks": [null,     | 1: checks[0]: missing
      "platform": {}         | "platform": []       | 1: platform: expected an object
      """)
  void damageIsNamedWithItsLine(String good, String bad, String expected) {
    assertThatThrownBy(() -> read(MINIMAL.replace(good, bad)))
        .isInstanceOf(ReportException.class)
        .hasMessageStartingWith(folder.resolve(Reports.RESULT) + ":" + expected)
        .hasMessageNotContaining("\n");
  }

  @Test
  void aFileCutAnywhereIsRefused() {
    for (int length = 0; length < MINIMAL.strip().length(); length++) {
      String cut = MINIMAL.substring(0, length);
      assertThatThrownBy(() -> read(cut))
          .hasMessageMatching(".*result.json:\\d: the file is (empty|truncated)");
    }
  }

  @Test
  void badPathsAreNamed() throws IOException {
    assertThatThrownBy(() -> Reports.read(folder))
        .hasMessageContainingAll(Reports.RESULT, "no such file");
    Path file = Files.createFile(folder.resolve("file"));
    assertThatThrownBy(() -> Reports.write(Samples.of(), file))
        .isInstanceOf(ReportException.class)
        .hasMessageContainingAll(file.toString(), "not a folder");
  }

  @Test
  void aCheckSurvivesAsOneLine() throws IOException {
    for (Check check : Samples.failing().checks()) {
      assertThat(Json.toLine(check)).hasLineCount(1);
      assertThat(Json.MAPPER.readValue(Json.toLine(check), Check.class)).isEqualTo(check);
    }
  }
}
