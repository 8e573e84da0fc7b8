package dev.jumpq.explorer;

import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.History;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * A test without annotations. Build the state on the real JVM, and hand over runnables (lambdas or
 * ordinary classes) that refer to it. The explorer interprets them and never changes the real
 * objects, so a scenario can be explored again, also by several threads at once.
 *
 * <p>A scenario fails by an uncaught exception, a hang or its judge. Its outcome ids list the
 * results of its {@link Calls calls}.
 *
 * @param arbiter runs once all actors have returned, and sees all that they did
 * @param judge returns what is wrong with a history, if anything. It runs on the real JVM, once for
 *     each distinct history and by one thread at a time
 */
@Value.Builder
public record Scenario(
    String name,
    List<Actor> actors,
    @Nullable Runnable arbiter,
    Function<History, Optional<String>> judge)
    implements WithScenario {

  /** One thread of a scenario. */
  public record Actor(String name, Runnable body) {}

  public Scenario {
    actors = List.copyOf(actors);
  }

  /** A scenario with no actors yet, no arbiter, and a judge that accepts everything. */
  public static Scenario named(String name) {
    return new Scenario(name, List.of(), null, history -> Optional.empty());
  }

  public Scenario withActor(String actorName, Runnable body) {
    return withActors(
        Stream.concat(actors.stream(), Stream.of(new Actor(actorName, body))).toList());
  }
}
