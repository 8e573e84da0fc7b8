package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Gives a lambda expression one identity, whether the real JVM or the interpreter evaluated it. On
 * HotSpot an expression has one class, and only one instance if it captures nothing.
 */
final class LambdaIdentities {
  private final Limits limits;

  /** Specimens, or their classes, that the program has used. */
  private final Set<Object> used = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Those that a real lambda in use may be, or may not be. */
  private final Set<Object> withBlindSpots = Collections.newSetFromMap(new IdentityHashMap<>());

  LambdaIdentities(Limits limits) {
    this.limits = limits;
  }

  /** One object for all the real ones that the program cannot tell from this one. */
  synchronized Object of(Object host) {
    Class<?> type = host instanceof Class<?> named ? named : host.getClass();
    if (!type.isHidden() || !(host instanceof Class || ClassLayout.of(type).fields.isEmpty())) {
      return host;
    }
    List<Object> candidates;
    try {
      candidates =
          Lambda.of(type).specimens().stream()
              .map(specimen -> host instanceof Class ? specimen.getClass() : specimen)
              .toList();
    } catch (Unsupported notAnExpression) {
      return host;
    }
    (candidates.size() == 1 ? used : withBlindSpots).addAll(candidates);
    if (!Collections.disjoint(used, withBlindSpots)) {
      limits.add(
          Limit.Cause.HIDDEN_CHOICE,
          "lambdas from like expressions were taken for two objects, and may be one");
    }
    return candidates.size() == 1 ? candidates.get(0) : host;
  }
}
