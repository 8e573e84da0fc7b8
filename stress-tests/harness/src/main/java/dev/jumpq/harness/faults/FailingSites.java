package dev.jumpq.harness.faults;

import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Site;
import dev.jumpq.harness.subject.Subject;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Chooses the allocations or calls that may fail: those that the queue makes, itself or through the
 * JDK, inside certain of its methods.
 */
public final class FailingSites implements Predicate<Site> {
  private final Subject subject;
  private final String methods;
  private final Set<Site> chosen = ConcurrentHashMap.newKeySet();

  /** {@code methods} is a pattern for the name of the method that the harness calls. */
  public FailingSites(Subject subject, String methods) {
    this.subject = subject;
    this.methods = methods;
  }

  @Override
  public boolean test(Site site) {
    boolean fails =
        !isInJdkLock(site)
            && !repeatsARecursion(site)
            && site.stack().stream()
                .filter(frame -> subject.owns(frame.owner()))
                .reduce((inner, outer) -> outer)
                .filter(entry -> entry.method().matches(methods))
                .isPresent();
    if (fails) {
      chosen.add(site);
    }
    return fails;
  }

  /** Whether a lock survives a fault is a property of the JDK, not of the queue. */
  static boolean isInJdkLock(Site site) {
    return site.stack().stream()
        .map(Frame::owner)
        .filter(owner -> owner != LockSupport.class)
        .anyMatch(owner -> owner.getPackageName().equals(Lock.class.getPackageName()));
  }

  /** The first level of a recursion stands for all. */
  private static boolean repeatsARecursion(Site site) {
    return Set.copyOf(site.stack()).size() < site.stack().size();
  }

  int count() {
    return chosen.size();
  }
}
