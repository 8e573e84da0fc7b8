package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Site;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Collects an exploration's limits: each blind spot, and the first place of every other cause. */
public final class Limits {
  private record Cause(Limit.Cause kind, String what, @Nullable Site blindSpot) {}

  private final Map<Cause, Limit> limits = new ConcurrentHashMap<>();

  public void add(Limit.Cause kind, String what, @Nullable Site site) {
    limits.computeIfAbsent(
        new Cause(kind, what, kind.isBlindSpot() ? site : null),
        cause -> new Limit(kind, what, site));
  }

  public void add(Limit.Cause kind, String what, Node where) {
    add(kind, what, where.op.access().site);
  }

  public void add(Limit.Cause kind, String what) {
    add(kind, what, (Site) null);
  }

  void addAll(Limits other) {
    limits.putAll(other.limits);
  }

  public List<Limit> all() {
    return List.copyOf(limits.values());
  }
}
