package dev.jumpq.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Opens each kind of page in headless Chromium: {@code mvn -Pbrowser -pl reports test}. */
@EnabledIfSystemProperty(named = "jumpq.browser", matches = "true")
class BrowserTest {
  private static final List<String> PAGES =
      List.of("passing", "failing", "history", "audit", "comparison");

  @TempDir Path folder;

  @Test
  void pagesFitDrawAndRespondWideAndNarrow() throws Exception {
    PAGES.forEach(name -> Reports.write(Samples.named(name), folder.resolve(name)));
    Path probe = Files.copy(Path.of("src/test/resources/probe.html"), folder.resolve("probe.html"));
    JsonNode results =
        Json.MAPPER.readTree(
            open(probe.toUri() + "?" + String.join(",", PAGES)).select("output").text());

    assertThat(results).hasSize(PAGES.size() * 2);
    for (JsonNode result : results) {
      String what = result.toString();
      boolean traced = !Set.of("passing", "history").contains(result.get("page").asText());
      assertThat(result.get("overflow").asInt()).as(what).isZero();
      assertThat(result.get("linkRevealsPanel").asBoolean()).as(what).isTrue();
      assertThat(result.get("rowsAfterFilter").asInt()).as(what).isZero();
      assertThat(result.get("arrowsOnTarget").asInt())
          .as(what)
          .isEqualTo(result.get("reads").asInt());
      assertThat(result.get("staleArrows").asInt() > 0).as(what).isEqualTo(traced);
    }
  }

  private Document open(String url) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--allow-file-access-from-files",
                "--user-data-dir=" + folder.resolve("profile"),
                "--virtual-time-budget=60000",
                "--dump-dom",
                url));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    File dom = folder.resolve("dom.html").toFile();
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).as("Chromium ended").isTrue();
    } finally {
      browser.destroyForcibly();
    }
    return Jsoup.parse(dom);
  }
}
