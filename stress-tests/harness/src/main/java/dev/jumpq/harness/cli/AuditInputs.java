package dev.jumpq.harness.cli;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.audit.AuditedBuild;
import dev.jumpq.harness.audit.UserTests;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.harness.subject.SubjectSpec;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The options that say what {@code audit} reads: a build, its base, and the user's tests. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AuditInputs {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Mixin private SubjectOptions subjectOptions;

  @Option(
      names = "--base",
      paramLabel = "CP",
      description = "An earlier build of the same code. Judges only what has changed since.")
  private @Nullable String base;

  @Option(
      names = "--base-queue",
      paramLabel = "EXPR",
      description = "The base's queue, where it is another class, such as a twin on Unsafe.")
  private @Nullable String baseQueue;

  @Option(
      names = "--tests-from",
      paramLabel = "CP",
      description =
          "Your own jcstress tests, as scenarios. All of --classpath is then audited, and --queue"
              + " is optional.")
  private @Nullable String testsFrom;

  @Option(
      names = "--tests",
      paramLabel = "REGEX",
      description = "Only those of --tests-from in whose class name this pattern is found.")
  private @Nullable Pattern filter;

  AuditedBuild build() {
    ParseResult given = command.commandLine().getParseResult();
    boolean onlyTests =
        testsFrom != null && Stream.of("--queue", "--shape").noneMatch(given::hasMatchedOption);
    if (!onlyTests || !given.hasMatchedOption("--classpath")) {
      List<SubjectSpec> subjects = subjectOptions.subjects();
      return new AuditedBuild(subjects.get(0).classpath(), onlyTests ? List.of() : subjects);
    }
    for (String option : List.of("--capacity", "--producers", "--consumers", "--relaxed")) {
      if (given.hasMatchedOption(option)) {
        throw new BadInputException(option + " needs --queue");
      }
    }
    String library = given.matchedOptionValue("--classpath", "");
    return new AuditedBuild(entries("--classpath", library, "the library"), List.of());
  }

  List<String> assumptions() {
    return subjectOptions.assumptions();
  }

  /** Null for a full audit. */
  @Nullable AuditedBuild baseOf(AuditedBuild build) {
    if (base == null && baseQueue == null) {
      return null;
    }
    List<String> classpath =
        base == null ? build.classpath() : entries("--base", base, "the earlier build");
    Stream<SubjectSpec> subjects =
        baseQueue == null ? build.subjects().stream() : Stream.of(twin(build, baseQueue));
    return new AuditedBuild(
        classpath, subjects.map(each -> each.withClasspath(classpath)).toList());
  }

  /** It keeps the subject's name, by which the checks of the two builds are paired. */
  private SubjectSpec twin(AuditedBuild build, String expression) {
    if (testsFrom != null) {
      throw new BadInputException(
          "--base-queue cannot go with --tests-from, whose tests name their own classes");
    } else if (build.subjects().size() != 1) {
      throw new BadInputException("--base-queue needs --queue, or one --shape");
    }
    SubjectSpec subject = build.subjects().get(0);
    if (expression.contains("{capacity}") != subject.expression().contains("{capacity}")) {
      throw new BadInputException(
          "--queue and --base-queue must both have {capacity}, or neither of them");
    }
    return subject.withExpression(expression);
  }

  UserTests tests() {
    if (testsFrom == null) {
      if (filter != null) {
        throw new BadInputException("--tests chooses among the tests of --tests-from; add that");
      }
      return UserTests.NONE;
    }
    List<String> classpath = entries("--tests-from", testsFrom, "the tests");
    List<String> all = TestSelection.findAll("--tests-from", classpath);
    return new UserTests(
        classpath, all, filter == null ? all : TestSelection.matching(filter, all));
  }

  private static List<String> entries(String option, String text, String content) {
    List<String> classpath = Classpaths.parse(option, text);
    if (classpath.isEmpty()) {
      throw new BadInputException(
          "%s is empty; give the jar or class folder of %s".formatted(option, content));
    }
    return classpath;
  }
}
