package dev.jumpq.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jumpq.reports.digest.Comparison;
import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Shard;
import dev.jumpq.reports.model.Verdict;
import dev.jumpq.reports.text.PlainText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CombineTest {
  private static Run.Builder shard(int index, int count, Check... checks) {
    return Samples.run(List.of(checks))
        .label("part" + index)
        .shard(new Shard(index, count))
        .command(List.of("jumpq", "verify", "--shard=" + index + "/" + count));
  }

  private static Run.Builder passingShard(int index, int count) {
    return shard(index, count, Samples.pass("contract", "check" + index));
  }

  private static Run combine(Run.Builder... runs) {
    return Samples.combine(Stream.of(runs).map(Run.Builder::build).toList());
  }

  @Property(tries = 50, seed = "11")
  void anySplitMergesIntoTheWholeRun(@ForAll Random random, @ForAll boolean failing) {
    Run whole = failing ? Samples.failing() : Samples.passing();
    int count = 1 + random.nextInt(5);
    Map<Integer, List<Check>> parts =
        Digest.group(whole.checks(), check -> 1 + random.nextInt(count));
    List<Run> shards = new ArrayList<>();
    for (int index = 1; index <= count; index++) {
      shards.add(shard(index, count).checks(parts.getOrDefault(index, List.of())).build());
    }
    Collections.shuffle(shards, random);
    Run merged = Samples.combine(shards);
    assertThat(Set.copyOf(merged.checks())).isEqualTo(Set.copyOf(whole.checks()));
    assertThat(merged.verdict()).isEqualTo(whole.verdict());
    assertThat(merged.command()).containsExactly("jumpq", "verify");
  }

  @Test
  void aMissingOrInterruptedShardIsNoPass() {
    Run merged = combine(passingShard(1, 3), passingShard(3, 3));
    assertThat(merged.exitCode()).isEqualTo(3);
    assertThat(PlainText.summary(merged, Path.of("index.html")))
        .contains("shard 2/3: Missing shard");
    assertThat(combine(passingShard(1, 2)).exitCode()).isEqualTo(3);
    assertThat(combine(passingShard(1, 2), passingShard(2, 2).interrupted(true)).exitCode())
        .isEqualTo(3);
  }

  @Test
  void shardsThatDoNotBelongTogetherAreRefused() {
    assertThatThrownBy(() -> combine(passingShard(1, 2), passingShard(1, 2)))
        .hasMessageContaining("shard 1/2 is given twice");
    assertThatThrownBy(() -> combine(passingShard(1, 2), passingShard(2, 3)))
        .hasMessageContainingAll("part1 and part2", "shard counts differ");
    assertThatThrownBy(() -> combine(passingShard(1, 2), passingShard(2, 2).toolVersion("9")))
        .hasMessageContaining("versions differ");
    assertThatThrownBy(
            () ->
                combine(
                    passingShard(1, 2),
                    passingShard(2, 2).command(List.of("jumpq", "verify", "--suite", "soak"))))
        .hasMessageContaining("options differ");
  }

  @Test
  void shardsMergeOnlyWithinTheirPlatformAndSubject() {
    Run both =
        combine(
            passingShard(1, 2),
            passingShard(1, 2).platform(Samples.X86),
            passingShard(2, 2),
            passingShard(2, 2).platform(Samples.X86));
    assertThat(both.runs()).extracting(Run::platform).containsExactly(Samples.ARM, Samples.X86);
    assertThat(both.exitCode()).isZero();
    assertThat(combine(passingShard(1, 2), passingShard(2, 2).platform(Samples.X86)).exitCode())
        .isEqualTo(3);
    assertThat(combine(passingShard(1, 2), passingShard(2, 2).subjects(List.of())).exitCode())
        .isEqualTo(3);
  }

  @Test
  void hardwareIsHeldToAModelFromAnotherShard() {
    Run merged =
        combine(
            shard(1, 2, Samples.litmus("litmus", "race", "fixed", 9, 1, 0).build()),
            shard(2, 2, Samples.litmus("explore", "race", "fixed", 9, 0, 0).build()));
    assertThat(merged.exitCode()).isEqualTo(1);
  }

  @Test
  void aComparisonLeadsWithWhatDiffers() {
    Run comparison = Samples.comparison();
    assertThat(new Digest(comparison).comparison().differences())
        .extracting(Comparison.Difference::explanation)
        .startsWith(
            "fail in arm-17; pass in x86-25; [1, 0] only in arm-17",
            "[2, 1] only in x86-25",
            "ran only in arm-17");
    assertThat(comparison.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(comparison.checks()).filteredOn(check -> check.verdict() == Verdict.FAIL).hasSize(3);
  }

  @Test
  void equalRunsAgreeAndKeepDistinctLabels() {
    Run run = Samples.passing().withLabel("out");
    Run comparison = Samples.combine(List.of(Samples.combine(List.of(run, run)), run));
    assertThat(comparison.runs())
        .extracting(Run::label)
        .containsExactly("out", "out (2)", "out (3)");
    assertThat(new Digest(comparison).headline()).startsWith("The 3 runs agree.");
    assertThat(comparison.exitCode()).isZero();
  }

  @Test
  void runsOfDifferentSubjectsCompareByName() {
    Run ours = Samples.of(Samples.pass("contract", "order"), Samples.pass("contract", "size"));
    Run theirs =
        Samples.of(
            Check.builder("contract", "order", "Other").pass().build(),
            Check.builder("contract", "size", "Other").fail("negative").build());
    assertThat(new Digest(Samples.combine(List.of(ours, theirs))).comparison().differences())
        .extracting(Comparison.Difference::explanation)
        .containsExactly("pass in run 1; fail in run 2");
  }
}
