package dev.jumpq.harness.mutants;

import dev.jumpq.harness.mutants.designs.LockedRing;
import dev.jumpq.harness.testing.Harness;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * A correct queue, the classes of it that are mutated, and how a user would name it to the audit.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum Design {
  EXCHANGE_LINKED(45, "ExchangeLinkedQueue", "()"),
  SEQUENCED_RING(60, "SequencedRing", "({capacity})", "--consumers", "2"),
  CACHED_INDEX_RING(55, "CachedIndexRing", "({capacity})", "--producers", "1"),
  LOCKED(85, "LockedRing", "({capacity})", "--consumers", "2"),
  MICHAEL_SCOTT(45, "MichaelScottQueue", "()", "--consumers", "2"),
  FETCH_AND_ADD(55, "FetchAndAddQueue", "({chunk})"),
  // One shape stands for our eight, which would take eight times as long. It must link chunks
  // without end, or a link that is never cut would do no harm.
  JUMPQ(
      20,
      "dev.jumpq",
      List.of("MpscQueue", "ChunkIterator"),
      "MpscQueue.bounded({chunk},{capacity})"),
  JUMPQ_BLOCKING(
      15,
      "dev.jumpq",
      List.of("MpscBlockingQueue", "WaitingConsumers", "WaitingProducers"),
      "MpscBlockingQueue.bounded({chunk},{capacity})",
      "--consumers",
      "2");

  private final int sampleSize;
  private final String packageName;
  private final List<String> mutated;
  private final List<String> options;

  Design(int sampleSize, String name, String arguments, String... options) {
    this(sampleSize, LockedRing.class.getPackageName(), List.of(name), name + arguments, options);
  }

  Design(int sampleSize, String packageName, List<String> names, String call, String... options) {
    this.sampleSize = sampleSize;
    this.packageName = packageName;
    mutated = names.stream().map(name -> packageName + "." + name).toList();
    this.options =
        Stream.concat(Stream.of("--queue", packageName + "." + call), Stream.of(options)).toList();
  }

  /** The options that name this queue in a build. */
  List<String> subject(Path build) {
    return Stream.concat(Stream.of("--classpath", build.toString()), options.stream()).toList();
  }

  List<Mutant> mutants() {
    return mutated.stream().flatMap(name -> Mutant.allOf(name).stream()).toList();
  }

  /**
   * The operators take turns, so that conditions do not crowd out the rest. A mutant's lot depends
   * only on its id and the seed, so an edit of the queue leaves most of the sample as it is.
   */
  List<Mutant> sample(long seed) {
    List<Mutant> shuffled = new ArrayList<>(mutants());
    shuffled.sort(
        Comparator.comparingLong(
            mutant -> new SplittableRandom((seed << 32) + mutant.id().hashCode()).nextLong()));
    Map<Operator, Integer> drawn = new EnumMap<>(Operator.class);
    Map<Mutant, Integer> turns = new HashMap<>();
    shuffled.forEach(mutant -> turns.put(mutant, drawn.merge(mutant.operator(), 1, Integer::sum)));
    return shuffled.stream().sorted(Comparator.comparing(turns::get)).limit(sampleSize).toList();
  }

  /**
   * Copies the classes of the queue's package into a folder, with these mutants in their places.
   */
  Path build(Path folder, Mutant... mutants) throws IOException {
    String directory = packageName.replace('.', '/');
    Path target = Files.createDirectories(folder.resolve(directory));
    Path source =
        Path.of(
            Harness.locationOf(
                ReflectionSupport.tryToLoadClass(mutated.get(0)).toOptional().orElseThrow()));
    try (FileSystem jar = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source);
        DirectoryStream<Path> classes =
            Files.newDirectoryStream(
                jar == null ? source.resolve(directory) : jar.getPath(directory), "*.class")) {
      for (Path file : classes) {
        Files.write(target.resolve(file.getFileName().toString()), Files.readAllBytes(file));
      }
    }
    for (Mutant mutant : mutants) {
      Files.write(folder.resolve(mutant.className().replace('.', '/') + ".class"), mutant.bytes());
    }
    return folder;
  }
}
