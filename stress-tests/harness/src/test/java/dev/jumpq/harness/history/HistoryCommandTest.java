package dev.jumpq.harness.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.jumpq.harness.testing.Harness;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Timeline;
import dev.jumpq.reports.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryCommandTest {
  private static final String OFFER =
      "{'thread':'p','op':'offer','value':7,'result':true,'start':1,'end':2}";
  private static final String POLL = "{'thread':'c','op':'poll','result':7,'start':3,'end':4}";

  @TempDir Path folder;

  private Path file(String name, String... lines) throws IOException {
    return Files.writeString(folder.resolve(name), String.join("\n", lines).replace('\'', '"'));
  }

  private Harness.Exit run(String... lines) throws IOException {
    return Harness.command(
        "history", "--out", Files.createTempDirectory(folder, "out"), file("h.jsonl", lines));
  }

  @Test
  void eachFileIsACheckAndAFailureHasItsLines() throws IOException {
    Path good =
        Files.write(
            folder.resolve("good.jsonl"),
            new Simulation(3, 1, 2, 40, 1, 0).record(500, 1).stream().map(Call::json).toList());
    Path bad = file("bad.jsonl", "", POLL.replace("7", "null"), "", OFFER);
    Path out = folder.resolve("out");
    assertThat(Harness.command("history", "--capacity", 2, "--out", out, good, bad).code())
        .isEqualTo(1);
    List<Check> checks = Reports.read(out).checks();
    assertThat(checks)
        .extracting(Check::name, Check::verdict)
        .containsExactly(tuple("good.jsonl", Verdict.PASS), tuple("bad.jsonl", Verdict.FAIL));
    assertThat(checks.get(1).timeline().calls())
        .extracting(Timeline.Call::line)
        .containsExactly(4L, 2L);
  }

  @Test
  void theWayAFileIsSavedDoesNotMatter() throws IOException {
    String extra = OFFER.replace("{", "{'cpu':{'op':[1,{}]},");
    assertThat(run("\uFEFF" + POLL + "\r", "\r", "  ", extra + "\r", "").code()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "'a', '\\u0061', 0",
        "18446744073709551615, 18446744073709551615, 0",
        "-9223372036854775808, -9223372036854775808, 0",
        "18446744073709551615, -1, 1",
        "'a', -9223372036854775808, 1",
        "7, '7', 1"
      })
  void valuesAreAnyIntegerOrString(String offered, String polled, int code) throws IOException {
    assertThat(run(OFFER.replace("7", offered), POLL.replace("7", polled)).code()).isEqualTo(code);
  }

  @Test
  void aRefusedValueMayBeOfferedAgainButOnlyABoundedQueueRefuses() throws IOException {
    var exit = run(OFFER, OFFER.replace("true", "false"));
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("give --capacity");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'thread':'c','op':'po | truncated",
        "{'thread':'c','op':'poll','result':7,'start':3,'end':4 | truncated",
        "{'thread':'c','op': | truncated",
        OFFER + " | duplicate value 7: the offer on line 1",
        "{'thread':'c','op':'poll','result':7,'start':5,'end':4} | end 4 is before start 5",
        "{'thread':'c','op':'poll','start':3,'end':4} | \"result\" is missing",
        "{'thread':'c','op':'poll','result':7,'end':4} | \"start\" is missing",
        "{'thread':'c','op':'take','result':7,'start':3,'end':4} | not \"take\"",
        "{'thread':'c','op':'size','result':1,'start':3.5,'end':4} | \"start\" must be an integer",
        "{'thread':'c','op':'isEmpty','result':1,'start':3,'end':4} | must be true or false",
        "{'thread':'c','op':'size','op':'poll'} | appears twice",
        "[1] | one JSON object a line"
      })
  void aBadLineIsNamedWhereverItIs(String line, String cause) throws IOException {
    for (var exit : List.of(run(OFFER, line), run(OFFER, line, POLL, POLL))) {
      assertThat(exit.code()).isEqualTo(2);
      assertThat(exit.err()).hasLineCount(1).contains("h.jsonl, line 2: ", cause);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'poll','result':null | 4 | 1 | 0",
        "'poll','result':null | 9 | 1 | 1",
        "'relaxedPoll','result':null | 4 | 1 | 0",
        "'relaxedPoll','result':8 | 4 | 1 | 1",
        "'relaxedPeek','result':7 | 4 | 0 | 0",
        "'isEmpty','result':true | 4 | 1 | 1",
        "'size','result':0 | 4 | 1 | 1",
        "'close' | 4 | 0 | 0",
        "'close' | 0 | 1 | 1"
      })
  void onlyAnOfferInFlightExcusesARelaxedQueue(String call, int time, int strict, int relaxed)
      throws IOException {
    Path history =
        file(
            "h.jsonl",
            OFFER,
            "{'thread':'q','op':'offer','value':8,'result':true,'start':3,'end':6}",
            "{'thread':'c','op':%s,'start':%d,'end':%d}".formatted(call, time, time + 1));

    assertThat(Harness.command("history", "--out", folder.resolve("a"), history).code())
        .isEqualTo(strict);
    assertThat(
            Harness.command("history", "--relaxed", "--out", folder.resolve("b"), history).code())
        .isEqualTo(relaxed);
  }

  @Test
  void anEmptyOrMissingFileIsBadInput() throws IOException {
    var empty = run("", " ");
    var missing =
        Harness.command("history", "--out", folder.resolve("out"), folder.resolve("none"));
    assertThat(List.of(empty.code(), missing.code())).containsOnly(2);
    assertThat(empty.err()).contains("h.jsonl", "empty");
    assertThat(missing.err()).contains("none: no such file");
  }
}
