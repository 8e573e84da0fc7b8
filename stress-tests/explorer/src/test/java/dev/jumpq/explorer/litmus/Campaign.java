package dev.jumpq.explorer.litmus;

import dev.jumpq.explorer.litmus.CrossCheck.Check;
import dev.jumpq.explorer.model.Exploration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Compares the programs of consecutive seeds. {@link GeneratedProgramsTest} says how to run it. */
final class Campaign {
  private static final int BATCH = 100;

  private final Function<CompiledLitmus, Exploration> subject;
  private final Set<Check> checks;
  private final Path folder;
  private final CrossCheck crossCheck;
  private long seed;

  Campaign(
      Function<CompiledLitmus, Exploration> subject,
      Set<Check> checks,
      long firstSeed,
      Path folder) {
    this.subject = subject;
    this.checks = checks;
    this.folder = folder;
    crossCheck = new CrossCheck(subject);
    seed = firstSeed;
  }

  /** The long run. Exits with 1 after a mismatch. */
  public static void main(String[] arguments) throws IOException {
    Set<Check> checks = EnumSet.allOf(Check.class);
    String chosen = System.getProperty("litmus.checks");
    if (chosen != null) {
      checks.retainAll(Stream.of(chosen.split(",", -1)).map(Check::valueOf).toList());
    }
    long first = Long.getLong("litmus.seed", 0);
    long end = System.nanoTime() + Duration.ofSeconds(Long.getLong("litmus.seconds", 60)).toNanos();
    Path folder = Files.createTempDirectory("litmus");
    Campaign campaign = new Campaign(CrossCheck::usualSearch, checks, first, folder);
    Optional<String> mismatch = campaign.run(Integer.MAX_VALUE, () -> System.nanoTime() - end < 0);
    System.out.printf("seeds %d to %d%n%s%n", first, campaign.seed - 1, campaign.crossCheck);
    System.out.println(mismatch.orElse("no mismatch"));
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
    System.exit(mismatch.isPresent() ? 1 : 0);
  }

  CrossCheck crossCheck() {
    return crossCheck;
  }

  /** Stops at the first mismatch, and describes it with its seed and a shrunk program. */
  Optional<String> run(int programs, BooleanSupplier hasTime) {
    for (int left = programs; left > 0 && hasTime.getAsBoolean(); left -= BATCH) {
      List<Litmus> batch =
          LongStream.range(seed, seed + Math.min(left, BATCH))
              .mapToObj(RandomPrograms::draw)
              .toList();
      for (CompiledLitmus compiled : CompiledLitmus.compile(batch, folder)) {
        if (!hasTime.getAsBoolean()) {
          break;
        }
        long current = seed++;
        Optional<String> mismatch = crossCheck.mismatch(compiled, checks);
        if (mismatch.isPresent()) {
          return Optional.of("seed " + current + ": " + shrunk(compiled, mismatch.get()));
        }
      }
    }
    return Optional.empty();
  }

  private String shrunk(CompiledLitmus compiled, String mismatch) {
    CrossCheck uncounted = new CrossCheck(subject);
    for (Check check : checks) {
      Function<CompiledLitmus, Optional<String>> test =
          program -> uncounted.mismatch(program, Set.of(check));
      if (test.apply(compiled).isPresent()) {
        CompiledLitmus small =
            Shrinker.shrink(compiled, test.andThen(Optional::isPresent)::apply, folder);
        Optional<String> again = test.apply(small);
        if (again.isPresent()) {
          return again.get() + "\n" + small.source();
        }
      }
    }
    // Hardware need not show an outcome twice.
    return mismatch + "\n" + compiled.source();
  }
}
