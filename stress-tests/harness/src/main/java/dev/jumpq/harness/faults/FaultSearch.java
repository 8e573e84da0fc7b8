package dev.jumpq.harness.faults;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.SubjectSpec.Consumers;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * One search of the {@code faults} suite, for those who bound it themselves.
 *
 * @param key equal for two searches of a subject exactly if they do the same
 * @param explorer adds the pause or the error to the options, and runs on any build of the subject
 */
public record FaultSearch(
    Subject subject,
    Property property,
    List<Object> key,
    BiFunction<Subject, Options, Exploration> explorer) {
  /** A trial that consists of searches. */
  public interface Source extends FaultTrial {
    /** Those for a subject that has what the trial needs. */
    Stream<FaultSearch> searches(Subject subject);
  }

  public static Stream<FaultSearch> all(Subject subject) {
    return new FaultsSuite()
        .trials().stream()
            .flatMap(trial -> trial instanceof Source source ? of(source, subject) : Stream.of());
  }

  /** Enough to reach the code that recovers from a fault. The costly ones run on one subject. */
  public static Stream<FaultSearch> few(List<Subject> subjects) {
    Stream<FaultSearch> cheap =
        Stream.of(
                Injections.FAILED_SECOND_OFFER,
                Injections.FAILED_LINK,
                Injections.FAILED_LINK_IN_RACE,
                Injections.FAILED_PUT)
            .flatMap(trial -> subjects.stream().flatMap(subject -> of(trial, subject).limit(1)));
    Stream<FaultSearch> costly =
        Stream.of(Injections.OVERFLOWED_PUT, Injections.OVERFLOWED_TAKE)
            .flatMap(trial -> subjects.stream().flatMap(subject -> of(trial, subject)).limit(1));
    Stream<FaultSearch> misuse =
        subjects.stream()
            .filter(subject -> subject.spec().consumers() == Consumers.ONE_GUARDED)
            .limit(1)
            .flatMap(new SecondConsumerTrial()::searches);
    return Stream.of(cheap, misuse, costly).flatMap(searches -> searches);
  }

  private static Stream<FaultSearch> of(Source trial, Subject subject) {
    boolean fits = subject.lacks(trial.needs()).or(() -> trial.obstacle(subject)).isEmpty();
    return fits ? trial.searches(subject) : Stream.empty();
  }
}
