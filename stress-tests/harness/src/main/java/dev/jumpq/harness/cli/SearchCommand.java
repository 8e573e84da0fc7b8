package dev.jumpq.harness.cli;

import dev.jumpq.audit.Sources;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.process.ChildJvm;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.Shard;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command whose searches run in another JVM, under one memory model. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
abstract class SearchCommand extends ResultCommand {
  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run part I of N of the checks, tests, sites or changes.")
  @Nullable Shard shard;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description =
          "The memory model to search: sequential, tso (x86-64), weak (Arm) or java (the default).")
  private String modelName = MemoryModel.JAVA.id();

  @Option(
      names = "--sources",
      paramLabel = "PATH",
      description = "Folders and jars with the sources to show (default: look beside the classes).")
  private @Nullable String sources;

  @Mixin private JvmOptions jvmOptions;

  private MemoryModel model() {
    try {
      return MemoryModel.named(modelName);
    } catch (IllegalArgumentException unknown) {
      throw new BadInputException("--model: " + unknown.getMessage(), unknown);
    }
  }

  final boolean hasDefaultModel() {
    return model() == MemoryModel.JAVA;
  }

  /** The JVM under test, whose every search has the model. */
  final ChildJvm jvm() {
    ChildJvm jvm = jvmOptions.jvm();
    String flag = "-D" + MemoryModel.PROPERTY + "=";
    if (jvm.flags().stream().anyMatch(each -> each.startsWith(flag))) {
      throw new BadInputException("--jvm-arg: choose the memory model with --model");
    }
    return hasDefaultModel() ? jvm : jvm.withDefaults(List.of(flag + modelName));
  }

  /** The options that choose {@link #jvm} again, for a rerun command. */
  final List<String> jvmArguments() {
    List<String> arguments = jvmOptions.arguments();
    arguments.addAll(hasDefaultModel() ? List.of() : List.of("--model", modelName));
    return arguments;
  }

  /** Where to look for the sources of a class path, and of the JDK under test. */
  final List<String> sourceRoots(List<String> classpath) {
    List<String> roots = new ArrayList<>();
    if (sources != null) {
      roots.addAll(Classpaths.parse("--sources", sources));
    } else if (classpath.equals(OwnQueue.classpath())) {
      roots.add(System.getProperty("jumpq.sources", ""));
    } else {
      roots.addAll(Sources.beside(classpath));
    }
    roots.add(Path.of(jvm().java()).resolveSibling("../lib/src.zip").normalize().toString());
    return roots;
  }

  /** As {@link #finish(Run.Builder)}, with these options and the source of the counterexamples. */
  final Run finish(Run.Builder run, List<String> sourceRoots) {
    run.shard(shard).addAllAssumptions(hasDefaultModel() ? List.of() : List.of(model().caveat()));
    return Sources.addTo(finish(run), sourceRoots);
  }
}
