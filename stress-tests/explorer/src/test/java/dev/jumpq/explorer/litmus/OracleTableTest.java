package dev.jumpq.explorer.litmus;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jumpq.explorer.litmus.Statement.Access;
import dev.jumpq.explorer.litmus.Statement.Fence;
import dev.jumpq.explorer.litmus.Statement.Operation;
import dev.jumpq.explorer.litmus.Statement.Term;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.MemoryModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds both the explorer and the reference to the outcomes that herd7 7.56.3 computed. */
class OracleTableTest {
  private static List<Row> table;
  private static List<CompiledLitmus> compiled;

  /** A fence has no variable. */
  record Instruction(String op, String var, String mode, int value, int expect) {
    Statement statement(String register) {
      if (op.equals("fence")) {
        return new Fence(mode);
      }
      Operation operation = Operation.valueOf(constant(op));
      return new Access(
          operation,
          Strength.valueOf(constant(mode)),
          null,
          Variable.valueOf(constant(var)),
          operation == Operation.SET ? null : register,
          Term.of(value),
          Term.of(expect));
    }

    private static String constant(String name) {
      return name.replaceAll("([A-Z])", "_$1").toUpperCase(Locale.ROOT);
    }
  }

  /** The outcomes are those without load buffering, and {@code loadBuffering} those it adds. */
  record Row(
      String name,
      List<List<Instruction>> threads,
      List<List<Integer>> outcomes,
      List<List<Integer>> loadBuffering,
      List<List<Integer>> tso,
      List<List<Integer>> sequential) {

    Litmus program() {
      List<List<Statement>> bodies = new ArrayList<>();
      int registers = 0;
      for (List<Instruction> thread : threads) {
        List<Statement> body = new ArrayList<>();
        for (Instruction instruction : thread) {
          body.add(instruction.statement("r" + registers++));
        }
        bodies.add(body);
      }
      return new Litmus(bodies);
    }

    Set<String> ids() {
      return idsOf(outcomes);
    }
  }

  private static Set<String> idsOf(List<List<Integer>> outcomes) {
    return outcomes.stream().map(Litmus::id).collect(toSet());
  }

  @BeforeAll
  static void readTable(@TempDir Path folder) throws IOException {
    try (MappingIterator<Row> rows =
        new ObjectMapper()
            .readerFor(Row.class)
            .readValues(OracleTableTest.class.getResourceAsStream("/litmus-oracle.jsonl"))) {
      table = rows.readAll();
    }
    assertThat(table).hasSize(800);
    compiled = CompiledLitmus.compile(table.stream().map(Row::program).toList(), folder);
  }

  @Test
  void referenceGivesExactlyTheOutcomes() {
    for (Row row : table) {
      assertThat(Reference.outcomes(row.program())).as(row.name()).contains(row.ids());
    }
  }

  @Test
  void strongerModelsGiveExactlyTheirOutcomes() {
    for (int index = 0; index < table.size(); index++) {
      Row row = table.get(index);
      for (MemoryModel model : List.of(MemoryModel.SEQUENTIAL, MemoryModel.TSO)) {
        Exploration exploration = compiled.get(index).explore(CrossCheck.OPTIONS.withModel(model));
        assertThat(CrossCheck.outcomesOf(exploration))
            .as("%s under %s", row.name(), model)
            .isEqualTo(idsOf(model == MemoryModel.TSO ? row.tso() : row.sequential()));
        assertThat(exploration.limits()).isEmpty();
      }
    }
  }

  @Test
  void explorerGivesExactlyTheOutcomesWithLoadBuffering() {
    int exhaustive = 0;
    for (int index = 0; index < table.size(); index++) {
      Row row = table.get(index);
      String label = row.name() + "\n" + compiled.get(index).source();
      Exploration exploration =
          compiled.get(index).explore(CrossCheck.OPTIONS.withSearchesLoadBuffering(true));
      Set<String> expected = new HashSet<>(row.ids());
      expected.addAll(idsOf(row.loadBuffering()));
      assertThat(CrossCheck.outcomesOf(exploration)).as(label).isEqualTo(expected);
      assertThat(exploration.limits())
          .as(label)
          .allMatch(limit -> limit.kind() == Limit.Cause.LOAD_BUFFERING);
      if (!row.loadBuffering().isEmpty()) {
        assertThat(exploration.hasLimit(Limit.Cause.LOAD_BUFFERING)).as(label).isTrue();
      }
      exhaustive += exploration.limits().isEmpty() ? 1 : 0;
    }
    // The limit may be given in doubt, but an explorer that always gave it would say nothing.
    long unaffected = table.stream().filter(row -> row.loadBuffering().isEmpty()).count();
    assertThat(exhaustive).isGreaterThan((int) (0.9 * unaffected));
  }
}
