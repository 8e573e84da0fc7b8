package dev.jumpq.harness.audit;

import dev.jumpq.audit.Probe;
import dev.jumpq.audit.UnweakenedRun;
import dev.jumpq.audit.code.AuditScope;
import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.explore.ExploreSuite;
import dev.jumpq.harness.faults.FaultSearch;
import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.spec.Notation;
import dev.jumpq.harness.spec.Operation;
import dev.jumpq.harness.spec.Script;
import dev.jumpq.harness.spec.ScriptScenarios;
import dev.jumpq.harness.spec.Scripts;
import dev.jumpq.harness.spec.SecondSearches;
import dev.jumpq.harness.spec.SmallScripts;
import dev.jumpq.harness.spec.Start;
import dev.jumpq.harness.spec.Topic;
import dev.jumpq.harness.subject.Classpaths;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scenarios of the {@code explore} suite, and of {@code faults}, as probes. */
final class QueueProbes {
  // In moves of the search.
  private static final long LARGEST_LITMUS_TEST = 300_000;
  private static final long LARGEST_SCRIPT = 60_000;

  /** Of each basic topic, shared out among the subjects. Other topics get a third as many. */
  private static final int SCRIPTS = 24;

  private static final int LONG_RUN = 128;

  private static final Set<QueueMethod> WAITS =
      Set.of(
          QueueMethod.TAKE,
          QueueMethod.PUT,
          QueueMethod.PATIENT_POLL,
          QueueMethod.PATIENT_OFFER,
          QueueMethod.TIMED_DRAIN);

  /** Where a script comes from. */
  private enum Descent {
    GIVEN,
    /** One of a long list. */
    LISTED,
    GROWN
  }

  /** The checks that a subject does not support, or that its stated capacity rules out. */
  final Set<Check> unfit = new LinkedHashSet<>();

  private final List<Subject> subjects;

  /** In the same order; empty if there is no base. */
  private final List<Subject> inBase;

  private final long seed;
  private final int depth;
  private final List<Probe> tests = new ArrayList<>();

  /** A depth above 1 multiplies the generated scripts, and adds larger ones. */
  QueueProbes(List<Subject> subjects, List<Subject> inBase, long seed, int depth) {
    this.subjects = subjects;
    this.inBase = inBase;
    this.seed = seed;
    this.depth = depth;
    LitmusTest.all().stream()
        .sorted(
            Comparator.comparing(LitmusTest::waits)
                .thenComparing(test -> test.needs().contains(Trait.CLOSE))
                .thenComparingInt(LitmusTest::actors))
        .forEach(
            test ->
                having(test.needs(), test.property()).forEach(subject -> addLitmus(test, subject)));
    subjects.forEach(this::addNewQueue);
    subjects.forEach(subject -> twinOf(subject).ifPresent(old -> addLostTraits(subject, old)));
  }

  /**
   * Litmus tests first, the plainest of them in front, since the first that fails is named. Scripts
   * are made only as they are needed, because measuring a subject for them takes time.
   *
   * @param edited adds every fault, and the base's scripts: an edit may have taken away where they
   *     start from
   */
  Stream<List<Probe>> batches(boolean edited) {
    List<Topic> topics =
        ExploreSuite.topics().stream()
            .sorted(Comparator.comparing(topic -> !topic.isBasic()))
            .toList();
    List<Supplier<Stream<Probe>>> parts = new ArrayList<>(List.of(tests::stream));
    topics.forEach(topic -> parts.add(() -> scripts(topic, Optional::of)));
    parts.add(() -> subjects.stream().flatMap(this::busyWaiters));
    parts.add(() -> FaultSearch.few(subjects).map(this::probe));
    if (edited) {
      parts.add(() -> subjects.stream().flatMap(FaultSearch::all).map(this::probe));
      topics.forEach(topic -> parts.add(() -> scripts(topic, this::twinOf)));
    }
    return parts.stream().map(part -> part.get().toList());
  }

  List<Probe> all() {
    return batches(false).flatMap(List::stream).toList();
  }

  /** All that some subjects of one class path can cause to run. */
  static AuditScope scopeOf(List<Subject> subjects, List<String> classpath) {
    return new AuditScope(
        Classpaths.isolatedLoader(classpath),
        subjects.stream().<Class<?>>map(Subject::type).distinct().toList(),
        subjects.stream().flatMap(subject -> subject.factories().stream()).toList(),
        Stream.of(QueueMethod.values())
            .filter(QueueMethod::isOptional)
            .map(QueueMethod::toString)
            .collect(Collectors.toSet()),
        Set.of());
  }

  /** The subjects that have what a property needs. For the others it is listed as unsupported. */
  private List<Subject> having(List<Trait> needs, Property property) {
    for (Subject subject : subjects) {
      Check.Builder check =
          Check.builder(UnweakenedRun.SUITE, property.name(), subject.spec().name())
              .description(property.description());
      subject.lacks(needs).ifPresent(lack -> unfit.add(check.notSupported(lack).build()));
    }
    return subjects.stream().filter(subject -> subject.lacks(needs).isEmpty()).toList();
  }

  private Optional<Subject> twinOf(Subject subject) {
    int index = subjects.indexOf(subject);
    return index < 0 ? Optional.empty() : inBase.stream().skip(index).findFirst();
  }

  private void addLitmus(LitmusTest test, Subject subject) {
    String name = subject.spec().name();
    Check.Builder check = Check.builder(UnweakenedRun.SUITE, test.property().name(), name);
    if (subject.whileCurrent(() -> test.isRuledOut(check))) {
      unfit.add(check.build());
    } else {
      tests.add(
          probe(
              subject,
              test.property(),
              test.type(),
              LARGEST_LITMUS_TEST,
              (each, options) -> each.whileCurrent(() -> Explorer.explore(test.type(), options))));
    }
  }

  private void addNewQueue(Subject subject) {
    tests.add(
        probe(
            subject,
            NewQueue.PROPERTY,
            NewQueue.class,
            LARGEST_SCRIPT,
            (each, options) -> Explorer.explore(NewQueue.scenario(each), options)));
  }

  /** What has become unsupported is not checked, and so must not pass. */
  private void addLostTraits(Subject subject, Subject old) {
    Stream.of(Trait.values())
        .filter(old::has)
        .flatMap(trait -> subject.lacks(List.of(trait)).stream())
        .reduce((first, next) -> first + "; " + next)
        .ifPresent(
            lost ->
                unfit.add(
                    Check.builder(UnweakenedRun.SUITE, "support", subject.spec().name())
                        .description("The queue supports every check that its base does.")
                        .inconclusive("unlike in the base, " + lost)
                        .build()));
  }

  /** For each subject, the scripts that are fitted to it or to its twin. */
  private Stream<Probe> scripts(Topic topic, Function<Subject, Optional<Subject>> fitted) {
    List<Subject> able = having(topic.needs(), ExploreSuite.propertyOf(topic));
    boolean listed = Topic.listed().contains(topic);
    List<Probe> probes = new ArrayList<>();
    for (Subject subject : able) {
      List<Script> scripts =
          fitted.apply(subject).stream()
              .filter(each -> each.lacks(topic.needs()).isEmpty())
              .flatMap(each -> scripts(topic, each, seed + subjects.indexOf(subject)))
              .distinct()
              .filter(script -> script.isAllowedBy(subject) && script.alwaysEnds(subject))
              .toList();
      // The long lists are dealt out among the shapes of one queue.
      int step = listed && depth == 1 ? able.size() : 1;
      for (int index = able.indexOf(subject) % step; index < scripts.size(); index += step) {
        probes.add(
            probe(
                scripts.get(index),
                ExploreSuite.propertyOf(topic),
                subject,
                listed ? Descent.LISTED : Descent.GIVEN));
      }
    }
    return probes.stream();
  }

  private Stream<Script> scripts(Topic topic, Subject subject, long ownSeed) {
    long each = (long) depth * (topic.isBasic() ? SCRIPTS : SCRIPTS / 3) / subjects.size();
    Stream<Script> larger =
        SmallScripts.larger(topic, subject, ownSeed).stream()
            .limit(depth > 1 ? 2 : 0)
            .flatMap(scripts -> scripts.limit(each));
    int fixed = new Scripts(topic, subject).fixed().size();
    return Stream.concat(SmallScripts.of(topic, subject, ownSeed).limit(fixed + each), larger);
  }

  /** A queue that adapts to its traffic waits in another way after a long run of elements. */
  private Stream<Probe> busyWaiters(Subject subject) {
    Stream<Probe> producers =
        Stream.of("poll poll | put | put", "poll poll | put | tryOffer")
            .flatMap(calls -> afterLongRun(Boundary.FULL, calls, Topic.PUT, subject));
    return Stream.concat(
        producers, afterLongRun(Boundary.EMPTY, "offer offer | take | take", Topic.TAKE, subject));
  }

  private Stream<Probe> afterLongRun(
      Boundary boundary, String calls, Topic topic, Subject subject) {
    if (subject.lacks(topic.needs()).isPresent()) {
      return Stream.empty();
    }
    Start fresh = boundary.of(subject);
    Start busy = new Start(fresh.chunk(), fresh.capacity(), LONG_RUN, fresh.held());
    return Stream.of(Notation.read(busy, calls))
        .filter(script -> script.isAllowedBy(subject) && script.alwaysEnds(subject))
        .map(script -> probe(script, ExploreSuite.propertyOf(topic), subject, Descent.GIVEN));
  }

  private Probe probe(Script script, Property property, Subject subject, Descent descent) {
    Probe plain =
        probe(
            subject,
            property,
            script,
            LARGEST_SCRIPT,
            (each, options) -> explore(script, descent, each, options));
    return new Probe(
        plain.name(),
        plain.description(),
        plain.subject(),
        script,
        plain.mostSteps(),
        descent == Descent.LISTED ? Probe.Rank.SPARE : Probe.Rank.USUAL,
        plain.explorer(),
        () -> twinOf(subject).filter(script::isAllowedBy).flatMap(old -> plain.inBase().get()),
        new Probe.Family(
            () -> probes(script.simplifications(), property, subject),
            () -> probes(script.extensions(subject), property, subject)));
  }

  private List<Probe> probes(List<Script> scripts, Property property, Subject subject) {
    return scripts.stream()
        .filter(script -> script.alwaysEnds(subject))
        .map(script -> probe(script, property, subject, Descent.GROWN))
        .toList();
  }

  /**
   * Pausing costs several short searches, so the many grown scripts get it only with their full
   * one.
   */
  private static Exploration explore(
      Script script, Descent descent, Subject subject, Options options) {
    Scenario scenario = ScriptScenarios.of(script, subject);
    Exploration searched = Explorer.explore(scenario, options);
    boolean waits = script.operations().map(Operation::kind).anyMatch(WAITS::contains);
    return waits && (descent != Descent.GROWN || options.mostSteps() >= LARGEST_SCRIPT)
        ? SecondSearches.orPaused(searched, script, scenario, options)
        : searched;
  }

  private Probe probe(FaultSearch search) {
    return probe(
        search.subject(), search.property(), search.key(), LARGEST_SCRIPT, search.explorer());
  }

  /** A scenario that can be explored on a subject of either build. */
  private Probe probe(
      Subject subject,
      Property property,
      Object key,
      long largest,
      BiFunction<Subject, Options, Exploration> explorer) {
    return new Probe(
        property.name(),
        property.description(),
        subject.spec().name(),
        key,
        depth * largest,
        Probe.Rank.USUAL,
        options -> explorer.apply(subject, options),
        () -> twinOf(subject).map(old -> probe(old, property, key, largest, explorer)),
        null);
  }
}
