package dev.jumpq.explorer.litmus;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jumpq.explorer.Exploration;
import dev.jumpq.explorer.Exploration.Coverage;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Options;
import dev.jumpq.explorer.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares outcome sets with herd7's, and on random programs with a brute-force reference's. */
class LitmusTest {
  private static final int PROGRAMS = Integer.getInteger("litmus.programs", 150);
  private static final long SEED = Long.getLong("litmus.seed", 1);
  private static final Options OPTIONS = Options.defaults().withBudget(Duration.ofMinutes(2));

  @TempDir Path folder;

  @Test
  void explorerGivesExactlyTheOracleOutcomes() throws Exception {
    List<Litmus> oracle = oracle();
    assertThat(oracle).hasSize(600);
    compare(oracle, LitmusTest::tabled);
  }

  @Test
  void referenceAgreesWithTheOracle() throws IOException {
    for (Litmus program : oracle().subList(0, 100)) {
      assertThat(Reference.outcomes(program)).as(program.name()).isEqualTo(tabled(program));
    }
  }

  @Test
  void straightProgramsMatchTheReference() throws Exception {
    compare(
        Stream.generate(new RandomPrograms(SEED)::straight).limit(PROGRAMS).toList(),
        Reference::outcomes);
  }

  @Test
  void programsWithLoopsAndLocksMatchTheReference() throws Exception {
    compare(
        Stream.generate(new RandomPrograms(SEED)::looping).limit(PROGRAMS).toList(),
        Reference::outcomes);
  }

  private void compare(List<Litmus> programs, Function<Litmus, Set<String>> allowed)
      throws Exception {
    List<Class<?>> tests = Litmus.compile(programs, folder);
    for (int index = 0; index < programs.size(); index++) {
      Litmus program = programs.get(index);
      String source = program.source("Failed");
      Set<String> expected = allowed.apply(program);
      Exploration whole = Explorer.explore(tests.get(index), OPTIONS);
      assertThat(whole.coverage())
          .as("%s%s", source, whole.limits())
          .isIn(Coverage.EXHAUSTIVE, coverageOf(program));
      assertThat(seen(whole)).as(source).isEqualTo(expected);
      Options sampling = OPTIONS.withWorkers(1).withSamplesOnly(20);
      assertThat(seen(Explorer.explore(tests.get(index), sampling)))
          .as(source)
          .isSubsetOf(expected);
    }
  }

  /** The search skips the middle of a counted loop, and cannot always prove that this is safe. */
  private static Coverage coverageOf(Litmus program) {
    boolean counts =
        program.threads().stream().flatMap(List::stream).anyMatch(Instruction::countsRounds);
    return counts ? Coverage.BOUNDED : Coverage.EXHAUSTIVE;
  }

  /** Every outcome is acceptable, so a violation is a hang. */
  private static Set<String> seen(Exploration exploration) {
    return Stream.concat(
            exploration.outcomes().stream().map(Outcome::id),
            exploration.violations().stream().map(violation -> Reference.HANG))
        .collect(toCollection(TreeSet::new));
  }

  private static Set<String> tabled(Litmus program) {
    return program.outcomes().stream().map(Litmus::id).collect(toCollection(TreeSet::new));
  }

  private static List<Litmus> oracle() throws IOException {
    try (MappingIterator<Litmus> rows =
        new ObjectMapper()
            .readerFor(Litmus.class)
            .readValues(LitmusTest.class.getResourceAsStream("/litmus-oracle.jsonl"))) {
      return rows.readAll();
    }
  }
}
