package dev.jumpq.harness.faults;

import dev.jumpq.explorer.Frame;
import dev.jumpq.explorer.Site;
import dev.jumpq.harness.subject.Subject;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.function.Predicate;

/**
 * Chooses the allocations that may fail: those that the queue makes, itself or through the JDK,
 * inside certain of its methods.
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
        site.stack().stream().noneMatch(FailingSites::isInJdkLock)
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

  /** Whether a lock survives running out of memory is a property of the JDK, not of the queue. */
  private static boolean isInJdkLock(Frame frame) {
    return frame.owner().getPackageName().equals(Lock.class.getPackageName());
  }

  int count() {
    return chosen.size();
  }
}
