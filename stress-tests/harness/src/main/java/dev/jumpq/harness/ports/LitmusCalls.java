package dev.jumpq.harness.ports;

import dev.jumpq.harness.litmus.LitmusTest;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;

/**
 * A litmus test as lists of calls. They are recorded by running its actors one after another. A
 * sample's outcome comes from running them again, on the answers that the port gave.
 */
final class LitmusCalls {
  /** The outcome if wrong answers lead the test to calls that were not recorded. */
  private static final String DERAILED = "derailed";

  /** More polls than elements are made at the end, so that a duplicate shows. */
  private static final int SPARE_POLLS = 10;

  private static final int CALLS_PER_NAP = 1024;

  private final LitmusTest test;
  private final Port port;

  /** The actors and then the arbiter, if there is one. */
  private final List<Method> parts = new ArrayList<>();

  private final List<PortJob.Lane> lanes = new ArrayList<>();
  private boolean racesIsClosed;

  /** The tests that a port can take. The driver has no volatile field for actors to share. */
  static List<LitmusTest> tests() {
    return LitmusTest.all().stream()
        .filter(
            test ->
                Stream.of(test.type().getDeclaredFields())
                    .noneMatch(field -> Modifier.isVolatile(field.getModifiers())))
        .filter(test -> Port.TRAITS.containsAll(test.needs()))
        .toList();
  }

  LitmusCalls(LitmusTest test, Port port) throws ReflectiveOperationException {
    this.test = test;
    this.port = port;
    for (Class<? extends Annotation> role : List.of(Actor.class, Arbiter.class)) {
      Stream.of(test.type().getMethods())
          .filter(method -> method.isAnnotationPresent(role))
          .sorted(Comparator.comparing(Method::getName))
          .forEach(parts::add);
    }
    Tape tape = new Tape();
    List<Integer> starts = new ArrayList<>(List.of(0));
    port.answering(
        tape,
        () ->
            play(
                lane -> {
                  starts.add(tape.calls.size());
                  racesIsClosed |= tape.askedIfClosed;
                }));
    starts.add(tape.calls.size());
    for (int lane = 0; lane <= test.actors(); lane++) {
      String name = lane == 0 ? "before" : parts.get(lane - 1).getName();
      lanes.add(new PortJob.Lane(name, tape.calls.subList(starts.get(lane), starts.get(lane + 1))));
    }
    int offers =
        (int) tape.calls.stream().filter(call -> call.function() == PortFunction.OFFER).count();
    lanes.add(new PortJob.Lane("afterwards", PortCall.emptyAndDestroy(offers + SPARE_POLLS)));
  }

  /** Whether an actor calls {@code isClosed}, which no port has. */
  boolean racesIsClosed() {
    return racesIsClosed;
  }

  PortJob job(int samples, int seed) {
    return new PortJob(lanes, samples, false, CALLS_PER_NAP, seed);
  }

  /** Runs the test's parts in turn, and announces each lane after the first. */
  private String play(IntConsumer nextLane) throws ReflectiveOperationException {
    Object state = test.type().getConstructor().newInstance();
    Object result =
        parts.stream()
            .flatMap(part -> Stream.of(part.getParameterTypes()))
            .findFirst()
            .orElseThrow()
            .getConstructor()
            .newInstance();
    for (int lane = 1; lane <= test.actors() + 1; lane++) {
      nextLane.accept(lane);
      if (lane <= parts.size()) {
        Method part = parts.get(lane - 1);
        part.invoke(state, part.getParameterCount() == 0 ? new Object[0] : new Object[] {result});
      }
    }
    // A result's text is the outcome's id, as in jcstress.
    return result.toString();
  }

  /** The outcome of a sample, given its {@link Answers#ofSample answers}. */
  String outcome(IntBuffer answers) throws ReflectiveOperationException {
    Playback playback = new Playback(answers);
    String outcome = port.answering(playback, () -> play(playback::startLane));
    return playback.derailed ? DERAILED : outcome;
  }

  private final class Playback implements StandInQueue.Responder {
    private final IntBuffer answers;
    private List<PortCall> calls = lanes.get(0).calls();
    private int firstAnswer;
    private int next;
    boolean derailed;

    Playback(IntBuffer answers) {
      this.answers = answers;
    }

    void startLane(int lane) {
      firstAnswer += calls.size();
      calls = lanes.get(lane).calls();
      next = 0;
    }

    @Override
    public int answer(PortCall call) {
      derailed |= next == calls.size() || calls.get(next).function() != call.function();
      return derailed ? Answers.NO_ELEMENT : answers.get(firstAnswer + next++);
    }
  }
}
