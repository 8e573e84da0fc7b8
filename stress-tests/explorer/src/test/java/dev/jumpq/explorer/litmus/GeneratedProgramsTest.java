package dev.jumpq.explorer.litmus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.Mode;
import dev.jumpq.explorer.Options;
import dev.jumpq.explorer.Site;
import dev.jumpq.explorer.litmus.CrossCheck.Check;
import dev.jumpq.explorer.litmus.CrossCheck.Rigour;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
 * {@code HARDWARE} uses more than one core. The run prints its counts, and stops at the first
 * mismatch with the seed and a shrunk program, which is a jcstress test.
 */
class GeneratedProgramsTest {
  @TempDir Path folder;

  @Test
  void explorerFindsWhatTheReferenceFinds() {
    CrossCheck counts = agreed(EnumSet.of(Check.REFERENCE, Check.SAMPLES), 600);
    assertThat(counts.share(Check.REFERENCE, Rigour.EQUAL)).isGreaterThan(0.8);
  }

  @Test
  void noReductionAndNoOrderOfActorsChangesTheResult() {
    CrossCheck counts = agreed(EnumSet.of(Check.REDUCTIONS, Check.ORDERS), 150);
    assertThat(counts.share(Check.REDUCTIONS, Rigour.EQUAL)).isGreaterThan(0.6);
    assertThat(counts.share(Check.ORDERS, Rigour.EQUAL)).isGreaterThan(0.7);
  }

  @Test
  void hardwareShowsNothingThatTheExplorerMisses() {
    CrossCheck counts = agreed(EnumSet.of(Check.HARDWARE), 60);
    assertThat(counts.share(Check.HARDWARE, Rigour.SUBSET)).isGreaterThan(0.3);
  }

  @Test
  void explorerThatStrengthensAccessesIsCaught() {
    Options stronger = replacing(Mode.OPAQUE, Mode.VOLATILE);
    for (Check check : EnumSet.of(Check.REFERENCE, Check.REDUCTIONS, Check.ORDERS)) {
      assertThat(mismatch(stronger, check)).contains("explorer lacks", "@Actor");
    }
  }

  @Test
  void explorerThatWeakensAccessesIsCaught() {
    assertThat(mismatch(replacing(Mode.RELEASE, Mode.OPAQUE), Check.REFERENCE))
        .contains("reference lacks", "Release");
  }

  @Test
  void explorerThatNeverFailsForNoReasonIsCaught() {
    assertThat(mismatch(CrossCheck.OPTIONS.withSpuriousLimit(0), Check.REFERENCE))
        .contains("explorer lacks");
  }

  @Test
  void explorerThatOnlySamplesEarnsNoExactComparison() {
    Campaign campaign =
        new Campaign(CrossCheck.OPTIONS.withSamplesOnly(5), Set.of(Check.REFERENCE), 0, folder);
    assertThat(campaign.run(20, () -> true)).isEmpty();
    assertThat(campaign.crossCheck().share(Check.REFERENCE, Rigour.EQUAL)).isZero();
  }

  private static Options replacing(Mode mode, Mode replacement) {
    return CrossCheck.OPTIONS.withModes(
        site -> site.mode() == mode && site.kind() != Site.Kind.FENCE ? replacement : site.mode());
  }

  private String mismatch(Options broken, Check check) {
    return new Campaign(broken, Set.of(check), 0, folder)
        .run(600, () -> true)
        .orElse("no mismatch");
  }

  private CrossCheck agreed(Set<Check> checks, int programs) {
    Campaign campaign = new Campaign(CrossCheck.OPTIONS, checks, 0, folder);
    Optional<String> mismatch = campaign.run(programs, () -> true);
    System.out.println(campaign.crossCheck());
    assertThat(mismatch).isEmpty();
    return campaign.crossCheck();
  }
}
