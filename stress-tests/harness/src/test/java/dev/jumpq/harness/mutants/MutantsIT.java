package dev.jumpq.harness.mutants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.mutants.Scoreboard.Result;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.harness.testing.Harness.Exit;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs with {@code -Pmutants}, and scores {@code audit --base}. docs/audit.md has the options. */
class MutantsIT {
  private static final long SEED = 1;
  private static final Path ROOT = Path.of("target/mutants");
  private static final Scoreboard BOARD = new Scoreboard(ROOT, Equivalents.listed());

  private static final Set<Design> LINKED =
      Set.of(Design.EXCHANGE_LINKED, Design.MICHAEL_SCOTT, Design.FETCH_AND_ADD);

  private record Case(Design design, Mutant mutant, double order) {
    @Override
    public String toString() {
      return mutant.toString();
    }
  }

  /** Which mutants that already have a result run again. */
  private enum Rerun {
    ALL,
    MISSED,
    NONE
  }

  /** The designs are interleaved, so that each slice has its share of each. */
  private static List<Case> sample() {
    List<Case> cases = new ArrayList<>();
    for (Design design : Design.values()) {
      List<Mutant> mutants = design.sample(SEED);
      for (int i = 0; i < mutants.size(); i++) {
        cases.add(new Case(design, mutants.get(i), (i + 0.5) / mutants.size()));
      }
    }
    cases.sort(Comparator.comparingDouble(Case::order));
    return cases;
  }

  static List<Case> slice() {
    String slice = System.getProperty("mutants.slice", "1/1");
    assertThat(slice).as("mutants.slice, as in 2/10").matches("[1-9]\\d*/[1-9]\\d*");
    int part = Integer.parseInt(slice.substring(0, slice.indexOf('/')));
    int parts = Integer.parseInt(slice.substring(slice.indexOf('/') + 1));
    assertThat(part).as("the part in mutants.slice").isLessThanOrEqualTo(parts);
    Pattern only = Pattern.compile(System.getProperty("mutants.only", ""));
    List<Case> sample = sample();
    return IntStream.iterate(part - 1, i -> i < sample.size(), i -> i + parts)
        .mapToObj(sample::get)
        .filter(each -> only.matcher(each.mutant().id()).find())
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("slice")
  @Timeout(value = 15, unit = TimeUnit.MINUTES) // Above the audit's own budget.
  void isJudgedRightly(Case each) throws IOException {
    Mutant mutant = each.mutant();
    Path folder = BOARD.folderOf(mutant);
    if (isDue(BOARD.resultOf(mutant))) {
      List<String> subject =
          each.design().subject(each.design().build(folder.resolve("classes"), mutant));
      Path base = each.design().build(folder.resolve("base"));
      long start = System.nanoTime();
      Exit exit =
          run("audit", subject, "--base", base, "--out", folder.resolve("run"), "--overwrite");
      BOARD.record(mutant, exit.code(), (System.nanoTime() - start) / 1e9);
      Files.writeString(folder.resolve("output.txt"), exit.out() + exit.err());
    }
    Result result = BOARD.resultOf(mutant).orElseThrow();
    assertThat(BOARD.isFalsePass(result))
        .withFailMessage("%s passed, and is not listed as equivalent. See %s", mutant, folder)
        .isFalse();
    assertThat(BOARD.isFalseAlarm(result))
        .withFailMessage(
            "%s is listed as equivalent, and was called harmful. See %s", mutant, folder)
        .isFalse();
  }

  private static boolean isDue(Optional<Result> stored) {
    return switch (Rerun.valueOf(
        System.getProperty("mutants.rerun", "all").toUpperCase(Locale.ROOT))) {
      case ALL -> true;
      case MISSED -> stored.map(BOARD::isMissed).orElse(true);
      case NONE -> stored.isEmpty();
    };
  }

  /**
   * Our own queue has the whole of {@code verify}. A slice leaves this out. As in the textbooks,
   * the linked designs do not cut the links of what they have used up, and that alone must fail.
   */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "JUMPQ.*")
  @DisabledIfSystemProperty(named = "mutants.slice", matches = ".+")
  @DisabledIfSystemProperty(named = "mutants.only", matches = ".+")
  void theDesignIsCorrect(Design design, @TempDir Path build) throws IOException {
    Exit exit =
        run(
            "verify",
            design.subject(design.build(build)),
            "--suite",
            "contract,explore",
            "--seed",
            SEED,
            "--budget",
            "40s",
            "--out",
            ROOT.resolve(design.name()),
            "--overwrite");
    assertThat(Reports.read(ROOT.resolve(design.name())).checks())
        .as(exit.out() + exit.err())
        .filteredOn(check -> check.verdict() != Verdict.PASS && !check.unsupported())
        .extracting(Check::name)
        .isEqualTo(
            LINKED.contains(design)
                ? List.of("memory.nodesAfterPoll", "memory.nodesAfterOtherRemovals")
                : List.of());
  }

  @Test
  void eachListedMutantIsInTheSample() {
    assertThat(sample().stream().map(each -> each.mutant().id())).containsAll(BOARD.equivalents());
  }

  private static Exit run(String command, List<String> subject, Object... options) {
    return Harness.command(
        Stream.of(List.of(command), subject, List.of(options)).flatMap(List::stream).toArray());
  }

  @AfterAll
  static void writeScore() throws IOException {
    List<Mutant> all = sample().stream().map(Case::mutant).toList();
    StringBuilder page = new StringBuilder(Scoreboard.HEADER).append(BOARD.row("All", all));
    for (Design design : Design.values()) {
      page.append(BOARD.row(design, design.sample(SEED)));
    }
    for (Operator operator : Operator.values()) {
      page.append(
          BOARD.row(
              operator, all.stream().filter(mutant -> mutant.operator() == operator).toList()));
    }
    page.append("\nMissed:\n\n");
    for (Mutant mutant : all) {
      BOARD
          .resultOf(mutant)
          .filter(BOARD::isMissed)
          .ifPresent(result -> page.append("- %s: exit %d\n".formatted(mutant, result.exit())));
    }
    Files.writeString(Files.createDirectories(ROOT).resolve("score.md"), page);
    System.out.print(page);
  }
}
