package dev.jumpq.harness.subject;

import dev.jumpq.MpscBlockingQueue;
import dev.jumpq.MpscQueue;
import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.subject.SubjectSpec.Consumers;
import java.util.List;
import java.util.stream.Stream;

/** The project's queue in each of its shapes, as subjects like any other. */
public final class OwnQueue {
  private OwnQueue() {}

  /** The jar or class folder that holds the queue. */
  public static List<String> classpath() {
    return List.of(Classpaths.locationOf(MpscQueue.class));
  }

  public static List<SubjectSpec> shapes() {
    return Stream.concat(
            shapesOf("", MpscQueue.class, Consumers.ONE_GUARDED),
            shapesOf("blocking-", MpscBlockingQueue.class, Consumers.MANY))
        .toList();
  }

  /** The shape of that name, such as {@code bounded}. */
  public static SubjectSpec shape(String name) {
    return shapes().stream()
        .filter(shape -> shape.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "unknown shape '%s'; the shapes are %s"
                        .formatted(name, shapes().stream().map(SubjectSpec::name).toList())));
  }

  private static Stream<SubjectSpec> shapesOf(String prefix, Class<?> type, Consumers consumers) {
    return Stream.of(
            "unbounded({chunk})",
            "bounded({chunk},{capacity})",
            "growable({chunk},{capacity})",
            "fixed({capacity})")
        .map(
            call ->
                SubjectSpec.of(
                        prefix + call.substring(0, call.indexOf('(')),
                        classpath(),
                        type.getName() + "." + call)
                    .withConsumers(consumers));
  }
}
