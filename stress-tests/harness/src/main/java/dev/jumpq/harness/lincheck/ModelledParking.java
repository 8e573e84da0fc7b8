package dev.jumpq.harness.lincheck;

import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jetbrains.kotlinx.lincheck.strategy.managed.ParkingTracker;
import org.jetbrains.kotlinx.lincheck.strategy.managed.modelchecking.ModelCheckingParkingTracker;

/**
 * Under the model checker, a park lasts until it is ended, and a timed one returns at once.
 *
 * <p>Lincheck's own rule ignores the time-out. It lets a subject's every park return at once, which
 * hides each lost wake-up. To let none return would take a timed back-off for a deadlock.
 */
final class ModelledParking implements ParkingTracker {
  private static final Set<String> TIMED = Set.of("parkNanos", "parkUntil");

  private final ParkingTracker permits = new ModelCheckingParkingTracker(true);

  @Override
  public boolean waitUnpark(int thread, boolean mayWakeSpuriously) {
    boolean timed =
        StackWalker.getInstance().walk(frames -> frames.anyMatch(ModelledParking::isTimedPark));
    return permits.waitUnpark(thread, timed);
  }

  private static boolean isTimedPark(StackWalker.StackFrame frame) {
    return frame.getClassName().equals(LockSupport.class.getName())
        && TIMED.contains(frame.getMethodName());
  }

  @Override
  public void registerThread(int thread) {
    permits.registerThread(thread);
  }

  @Override
  public void park(int thread) {
    permits.park(thread);
  }

  @Override
  public void unpark(int thread, int unparked) {
    permits.unpark(thread, unparked);
  }

  @Override
  public void interruptPark(int thread) {
    permits.interruptPark(thread);
  }

  @Override
  public boolean isParked(int thread) {
    return permits.isParked(thread);
  }

  @Override
  public void reset() {
    permits.reset();
  }
}
