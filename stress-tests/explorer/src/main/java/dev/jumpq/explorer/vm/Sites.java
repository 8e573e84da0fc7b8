package dev.jumpq.explorer.vm;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.jumpq.explorer.model.CoverageListener;
import dev.jumpq.explorer.model.MemoryModel;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Site;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Numbers the sites of one exploration, and asks the caller's policies about each once. The
 * policies and the listener are called under its lock, which only news takes.
 */
final class Sites {
  private record Key(Path path, Site.SiteType kind, String field, Mode mode) {}

  private record Jump(Code code, int pc, int next) {}

  /** Ordered accesses to objects that no other thread could see, which make no event. */
  private final Set<NumberedSite> reachedLocally = ConcurrentHashMap.newKeySet();

  private final Options options;
  private final Map<Key, NumberedSite> byPath = new ConcurrentHashMap<>();
  private final Map<Site, NumberedSite> bySite = new HashMap<>();
  private final Map<NumberedSite, Boolean> failing = new ConcurrentHashMap<>();
  private final Map<Code, boolean[]> covered = new ConcurrentHashMap<>();
  private final Set<Jump> jumps = ConcurrentHashMap.newKeySet();

  Sites(Options options) {
    this.options = options;
  }

  NumberedSite at(Path path, Site.SiteType kind, String field, Mode mode) {
    Key key = new Key(path, kind, field, mode);
    NumberedSite known = byPath.get(key);
    if (known == null) {
      Site site = new Site(path.frames(), kind, field, mode);
      synchronized (this) {
        known = bySite.computeIfAbsent(site, this::number);
      }
      byPath.put(key, known);
    }
    return known;
  }

  void noteLocal(NumberedSite access) {
    if (!reachedLocally.contains(access)) {
      reachedLocally.add(access);
    }
  }

  Set<Site> reachedLocally() {
    return reachedLocally.stream().map(access -> access.site).collect(toUnmodifiableSet());
  }

  private NumberedSite number(Site site) {
    boolean fixed =
        site.kind() == Site.SiteType.OTHER
            || site.kind() == Site.SiteType.ALLOCATION
            || site.kind() == Site.SiteType.CALL;
    Mode mode = fixed ? site.mode() : options.modes().apply(site);
    boolean restored =
        options.model() != MemoryModel.JAVA && mode == site.mode() && WeakAtomics.hasWeakened(site);
    return new NumberedSite(bySite.size(), site, restored ? Mode.VOLATILE : mode);
  }

  /** Tells the caller's coverage listener, if there is one, of an instruction that is new to it. */
  void cover(Code code, int pc) {
    CoverageListener listener = options.coverage();
    if (listener != null && !code.hidden) {
      // A racy read is at worst a miss, which is looked at again under the lock.
      boolean[] known = covered.get(code);
      if (known == null || !known[pc]) {
        coverAnew(listener, code, pc);
      }
    }
  }

  private synchronized void coverAnew(CoverageListener listener, Code code, int pc) {
    boolean[] known =
        covered.computeIfAbsent(code, unused -> new boolean[code.instructions.length]);
    if (!known[pc]) {
      known[pc] = true;
      listener.ran(code.frame(pc));
    }
  }

  /** Tells the listener of a way out of a branch that is new to it. */
  void coverJump(Code code, int pc, int next) {
    CoverageListener listener = options.coverage();
    if (listener != null
        && !code.hidden
        && code.flow.isBranch(pc)
        && !jumps.contains(new Jump(code, pc, next))) {
      synchronized (this) {
        if (jumps.add(new Jump(code, pc, next))) {
          listener.jumped(code.frame(pc), next);
        }
      }
    }
  }

  boolean mayFail(NumberedSite access) {
    Predicate<Site> filter =
        access.site.kind() == Site.SiteType.CALL
            ? options.failingCalls()
            : options.failingAllocations();
    if (filter == null) {
      return false;
    }
    Boolean known = failing.get(access);
    if (known != null) {
      return known;
    }
    synchronized (this) {
      return failing.computeIfAbsent(access, key -> filter.test(key.site));
    }
  }
}
