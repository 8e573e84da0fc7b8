package dev.jumpq.explorer.litmus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.litmus.CrossCheck.Check;
import dev.jumpq.explorer.litmus.CrossCheck.Rigour;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Site;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the explorer, on generated programs, to the reference, to itself with each reduction off
 * and with the actors in each order, and to hardware.
 *
 * <p>{@link Campaign} does the same for as long as it is asked to. Build it and run it with:
 *
 * <pre>
 * mvn -q -Dquick -pl stress-tests/explorer test-compile dependency:build-classpath \
 *     -Dmdep.outputFile=target/test.classpath
 * cd stress-tests/explorer/target
 * java -cp "classes:test-classes:$(cat test.classpath)" -Dlitmus.seed=1000000 \
 *     -Dlitmus.seconds=3600 dev.jumpq.explorer.litmus.Campaign
 * </pre>
 *
 * <p>Each program has a seed of its own, counted up from {@code litmus.seed}. {@code
 * -Dlitmus.checks=REFERENCE,ORDERS} picks among the {@link Check checks}; all run by default. Only
 * {@code WORKERS}, {@code COUNTS} and {@code HARDWARE} use more than one core. The run prints its
 * counts, and stops at the first mismatch with the seed and a shrunk program, which is a jcstress
 * test.
 */
class GeneratedProgramsTest {
  @TempDir Path folder;

  @Test
  void explorerFindsWhatTheReferenceFinds() {
    CrossCheck counts = agreed(EnumSet.of(Check.REFERENCE, Check.SAMPLES), 1_000);
    assertThat(counts.share(Check.REFERENCE, Rigour.EQUAL)).isGreaterThan(0.8);
  }

  /** Long runs found a disagreement in each of these programs. */
  @ParameterizedTest
  @ValueSource(
      longs = {
        2_002_328,
        3_000_018,
        19_000_202,
        25_000_302,
        500_000_557,
        600_000_045,
        710_001_483,
        730_000_787
      })
  void rareProgramsAgree(long seed) {
    Campaign campaign =
        new Campaign(CrossCheck::usualSearch, Set.of(Check.REFERENCE), seed, folder);
    assertThat(campaign.run(1, () -> true)).isEmpty();
  }

  @Test
  void noReductionOrderOfActorsOrCountOfWorkersChangesTheResult() {
    CrossCheck counts = agreed(EnumSet.range(Check.REDUCTIONS, Check.COUNTS), 250);
    assertThat(counts.share(Check.COUNTS, Rigour.EQUAL)).isGreaterThan(0.7);
    assertThat(counts.share(Check.REDUCTIONS, Rigour.EQUAL)).isGreaterThan(0.6);
    assertThat(counts.share(Check.ORDERS, Rigour.EQUAL)).isGreaterThan(0.7);
    assertThat(counts.share(Check.WORKERS, Rigour.EQUAL)).isGreaterThan(0.7);
  }

  @Test
  void hardwareShowsNothingThatTheExplorerMisses() {
    CrossCheck counts = agreed(EnumSet.of(Check.HARDWARE), 60);
    assertThat(counts.share(Check.HARDWARE, Rigour.SUBSET)).isGreaterThan(0.3);
  }

  @Test
  void explorerThatStrengthensAccessesIsCaught() {
    for (Check check : EnumSet.of(Check.REFERENCE, Check.REDUCTIONS, Check.ORDERS, Check.WORKERS)) {
      assertThat(mismatch(replacing(Mode.OPAQUE, Mode.VOLATILE), check))
          .contains("explorer lacks", "Opaque");
    }
  }

  @Test
  void explorerThatMissesExecutionsIsCaughtByTheirCount() {
    assertThat(mismatch(replacing(Mode.OPAQUE, Mode.VOLATILE), Check.COUNTS))
        .contains("if every segment is postponed");
  }

  @Test
  void explorerThatWeakensAccessesIsCaught() {
    assertThat(mismatch(replacing(Mode.VOLATILE, Mode.OPAQUE), Check.REFERENCE))
        .contains("reference lacks");
  }

  @Test
  void explorerThatMissesHangsIsCaught() {
    assertThat(mismatch(keeping(Exploration::outcomes), Check.REFERENCE))
        .contains("explorer lacks hang");
  }

  @Test
  void explorerThatFindsNothingIsCaughtByAnyRun() {
    for (Check check : EnumSet.of(Check.SAMPLES, Check.HARDWARE)) {
      assertThat(mismatch(keeping(found -> List.of()), check)).contains("explorer lacks");
    }
  }

  @Test
  void explorerThatOnlySamplesEarnsNoExactComparison() {
    Options sampling = CrossCheck.OPTIONS.withSamplesOnly(5);
    Campaign campaign =
        new Campaign(each -> each.explore(sampling), Set.of(Check.REFERENCE), 0, folder);
    assertThat(campaign.run(10, () -> true)).isEmpty();
    assertThat(campaign.crossCheck().share(Check.REFERENCE, Rigour.EQUAL)).isZero();
  }

  private static Function<CompiledLitmus, Exploration> replacing(Mode mode, Mode replacement) {
    Options options =
        CrossCheck.OPTIONS.withModes(
            site ->
                site.mode() == mode && site.kind() != Site.SiteType.FENCE
                    ? replacement
                    : site.mode());
    return compiled -> compiled.explore(options);
  }

  /** An explorer that reports these outcomes, and no violation. */
  private static Function<CompiledLitmus, Exploration> keeping(
      Function<Exploration, List<OutcomeCount>> outcomes) {
    return compiled -> {
      Exploration found = CrossCheck.usualSearch(compiled);
      return new Exploration(
          found.name(),
          found.model(),
          found.limits(),
          found.executions(),
          found.effort(),
          found.elapsed(),
          outcomes.apply(found),
          List.of(),
          found.acceptsHang(),
          found.races(),
          found.reached(),
          found.links());
    };
  }

  private String mismatch(Function<CompiledLitmus, Exploration> broken, Check check) {
    return new Campaign(broken, Set.of(check), 0, folder)
        .run(600, () -> true)
        .orElse("no mismatch");
  }

  private CrossCheck agreed(Set<Check> checks, int programs) {
    Campaign campaign = new Campaign(CrossCheck::usualSearch, checks, 0, folder);
    Optional<String> mismatch = campaign.run(programs, () -> true);
    System.out.println(campaign.crossCheck());
    assertThat(mismatch).isEmpty();
    return campaign.crossCheck();
  }
}
