package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.subject.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A scenario that runs the code which recovers from a fault, with the options that inject it. */
public record Recovery(
    Property property, Subject subject, Scenario scenario, UnaryOperator<Options> faults) {
  /** Enough of the suite to reach that code. The costly scenarios run on one subject only. */
  public static Stream<Recovery> of(List<Subject> subjects) {
    Map<Property, Subject> chosen = new HashMap<>();
    Stream<Recovery> costly =
        subjects.stream()
            .flatMap(
                subject ->
                    Stream.concat(
                        OverflowTrial.recoveries(subject), SecondConsumerTrial.recoveries(subject)))
            .filter(
                each ->
                    chosen
                        .computeIfAbsent(each.property, unused -> each.subject)
                        .equals(each.subject));
    return Stream.concat(subjects.stream().flatMap(AllocationTrial::recoveries), costly);
  }
}
