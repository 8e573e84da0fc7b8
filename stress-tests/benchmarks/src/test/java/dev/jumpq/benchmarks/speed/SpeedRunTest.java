package dev.jumpq.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.jumpq.benchmarks.speed.Cell.Measure;
import dev.jumpq.benchmarks.speed.Cell.Score;
import dev.jumpq.reports.model.Platform;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpeedRunTest {
  private static final Cell SINGLE =
      cell(
          "1 producer",
          Measure.THROUGHPUT,
          ours("a", 200, 6),
          peer("peer-a", 100, 4),
          ours("b", 400, 0),
          peer("peer-b", 50, 0),
          peer("fastest", 250, 0));
  private static final Cell DELAY =
      cell("Echo", Measure.DELAY, ours("a", 330, 60), peer("peer-a", 300, 0), peer("slow", 900, 0));

  @Test
  void meansAreGeometricAndKeepTimesApartFromThroughput() {
    assertThat(Mean.headlines(List.of(SINGLE, DELAY)))
        .containsExactly(
            new Mean("All throughput", "JCTools", "4.00", "2.00 to 8.00", 2),
            new Mean("All throughput", "best peer", "1.13", "0.80 to 1.60", 2),
            new Mean("1 producer", "JCTools", "4.00", "2.00 to 8.00", 2),
            new Mean("Echo", "best strict peer", "1.10", "1.10 to 1.10", 1));
  }

  @Test
  void blockingIsAlsoComparedWithTheBetterJdkQueue() {
    Cell blocking =
        cell(
            "Hand-off",
            Measure.THROUGHPUT,
            ours("a", 60, 0),
            peer("peer-a", 30, 0),
            peer("jdk-array", 20, 0),
            peer("jdk-linked", 10, 0));
    assertThat(Mean.headlines(List.of(blocking)))
        .contains(new Mean("Hand-off", "better JDK queue", "3.00", "3.00 to 3.00", 1));
  }

  @Test
  void aRelaxedPeerIsLeftOutOfTheMeanDelayButNotOutOfTheLosses() {
    Cell delay =
        cell(
            "Echo",
            Measure.DELAY,
            ours("a", 300, 0),
            peer("peer-a", 600, 0),
            peer("relaxed", 200, 0));
    assertThat(Mean.headlines(List.of(delay)))
        .containsExactly(new Mean("Echo", "best strict peer", "0.50", "0.50 to 0.50", 1));
    assertThat(run(delay).summary()).contains("| Echo | 64/1024 | relaxed | a 1.50 ± 0.00 |");
  }

  @Test
  void summaryGivesErrorsAndNamesEveryLoss() {
    assertThat(run(SINGLE, DELAY).summary())
        .contains("| 200 (2.00 ± 0.10) | 400 (8.00 ± 0.00) | 250 ± 0, fastest |")
        .contains("| a 24.0; b 24.0 | peer-a 28.5; peer-b 28.5; fastest 28.5 |")
        .contains(
            """
            | 1 producer | 64/1024 | fastest | a 0.80 ± 0.02 |
            | Echo | 64/1024 | peer-a | a 1.10 ± 0.20 |
            """);
  }

  @Test
  void aQueueWithoutItsPeerHasNoRatio() {
    SpeedRun run = run(cell("Alone", Measure.THROUGHPUT, ours("a", 200, 6)));
    assertThat(Mean.headlines(run.cells())).isEmpty();
    assertThat(run.summary()).contains("| M/s | 200 |  |");
  }

  @Test
  void pageDrawsErrorBarsAndTellsWhoIsAhead() {
    Document page = Jsoup.parse(SpeedPage.render(run(SINGLE, DELAY)));
    assertThat(page.select(".ratio:has(circle)").eachAttr("class"))
        .map(classes -> classes.replace("ratio ", ""))
        .containsExactly("pass", "pass", "fail", "pass", "inconclusive", "inconclusive");
    Element twice = page.selectFirst(".ratio");
    assertThat(twice.selectFirst("circle").attr("cx"))
        .isEqualTo(twice.selectFirst("[data-ratio=2]").attr("x1"));
    assertThat(twice.selectFirst(".error").attr("x1")).isEqualTo("48.8%");
    assertThat(twice.selectFirst(".error").attr("x2")).isEqualTo("51.2%");
  }

  @Test
  void namesStayText() {
    SpeedRun run = run(cell("<img src=x> | *", Measure.THROUGHPUT, ours("a", 1, 0)));
    assertThat(Jsoup.parse(SpeedPage.render(run)).select("img")).isEmpty();
    assertThat(run.summary()).contains("\\<img src=x\\> \\| \\*");
  }

  @Test
  void writesThePageTheSummaryAndTheScores(@TempDir Path folder) throws IOException {
    SpeedRun run = run(SINGLE, DELAY);
    run.write(folder);
    assertThat(folder.resolve("index.html")).hasContent(SpeedPage.render(run));
    assertThat(folder.resolve("summary.md")).hasContent(run.summary());
    assertThat(folder.resolve(SpeedRun.SCORES))
        .content()
        .contains("{\"value\":200.0,\"error\":6.0}");
  }

  @Test
  void refusesAScoreOfNothing() {
    assertThatIllegalArgumentException().isThrownBy(() -> new Estimate(0, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> new Estimate(1, Double.NaN));
  }

  private static SpeedRun run(Cell... cells) {
    Platform platform = new Platform("CPU", 2, "OS", "aarch64", "JVM", List.of("-Xmx1g"));
    return new SpeedRun("JDK 17", platform, List.of("run"), "Once.", List.of(cells));
  }

  private static Cell cell(String workload, Measure kind, Score... scores) {
    return new Cell(workload, "64/1024", kind, List.of(scores));
  }

  private static Score ours(String queue, double value, double error) {
    return new Score(queue, "peer-" + queue, new Estimate(value, error), 24);
  }

  private static Score peer(String queue, double value, double error) {
    return new Score(queue, "", new Estimate(value, error), 28.5);
  }
}
