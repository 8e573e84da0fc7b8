package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Primitives.INTERRUPTED;
import static dev.jumpq.explorer.vm.Primitives.NOTIFIED;
import static dev.jumpq.explorer.vm.Primitives.PERMIT;
import static dev.jumpq.explorer.vm.Primitives.WAIT_SET;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.ref.Reference;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for JDK methods that reach into the JVM. They are only ever interpreted. A receiver
 * becomes the first parameter.
 */
final class Models {
  /** Names the methods that a model replaces, as owner, name and parameter descriptors. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Replaces {
    String[] value();
  }

  private Models() {}

  @Replaces({"jdk/internal/misc/Unsafe.park(ZJ)", "sun/misc/Unsafe.park(ZJ)"})
  static void park(Object unsafe, boolean absolute, long time) {
    if (Primitives.backingOff()) {
      return;
    }
    Thread me = Thread.currentThread();
    long nanos = absolute ? TimeUnit.MILLISECONDS.toNanos(time - currentTimeMillis()) : time;
    if (isInterrupted(me)) {
      Primitives.tryTake(me, PERMIT);
    } else if (Primitives.spuriously()) {
      return;
    } else if ((!absolute && time == 0) || nanos >= Primitives.LEAP_NANOS) {
      Primitives.take(me, PERMIT);
    } else if (!Primitives.tryTake(me, PERMIT)) {
      Primitives.passTime(nanos);
    }
  }

  @Replaces({
    "jdk/internal/misc/Unsafe.unpark(Ljava/lang/Object;)",
    "sun/misc/Unsafe.unpark(Ljava/lang/Object;)"
  })
  static void unpark(Object unsafe, Object thread) {
    Primitives.swap(thread, PERMIT, 1);
  }

  @Replaces("java/lang/Thread.interrupt()")
  static void interrupt(Thread thread) {
    Primitives.swap(thread, INTERRUPTED, 1);
    Primitives.swap(thread, PERMIT, 1);
    Primitives.swap(thread, NOTIFIED, 1);
  }

  @Replaces("java/lang/Thread.isInterrupted()")
  static boolean isInterrupted(Thread thread) {
    return Primitives.get(thread, INTERRUPTED) != 0;
  }

  @Replaces("java/lang/Thread.interrupted()")
  static boolean interrupted() {
    return Primitives.tryTake(Thread.currentThread(), INTERRUPTED);
  }

  @Replaces("java/lang/Thread.sleep(J)")
  static void sleep(long millis) throws InterruptedException {
    sleep(millis, 0);
  }

  @Replaces("java/lang/Thread.sleep(Ljava/time/Duration;)")
  static void sleep(Duration duration) throws InterruptedException {
    sleep(Math.max(0, duration.toMillis()), 0);
  }

  @Replaces("java/lang/Thread.sleep(JI)")
  static void sleep(long millis, int nanos) throws InterruptedException {
    long timeout = timeout(millis);
    if (timeout >= Primitives.LEAP_NANOS) {
      Primitives.take(Thread.currentThread(), INTERRUPTED);
      throw new InterruptedException("sleep interrupted");
    } else if (interrupted()) {
      throw new InterruptedException("sleep interrupted");
    }
    Primitives.passTime(timeout + nanos);
  }

  private static long timeout(long millis) {
    if (millis < 0) {
      throw new IllegalArgumentException("timeout value is negative");
    }
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }

  @Replaces("java/lang/System.currentTimeMillis()")
  static long currentTimeMillis() {
    return System.nanoTime() / 1_000_000;
  }

  /** The wait set is a mask of thread indexes, which the monitor guards. */
  @Replaces("java/lang/Object.wait(J)")
  static void await(Object monitor, long millis) throws InterruptedException {
    long timeout = timeout(millis);
    int holds = requireHeld(monitor);
    Thread me = Thread.currentThread();
    long bit = 1L << Primitives.threadIndex();
    Primitives.tryTake(me, NOTIFIED);
    if (interrupted()) {
      throw new InterruptedException();
    }
    Primitives.swap(monitor, WAIT_SET, Primitives.get(monitor, WAIT_SET) | bit);
    Primitives.exit(monitor, holds);
    boolean timed = timeout != 0 && timeout < Primitives.LEAP_NANOS;
    boolean spurious = Primitives.spuriously();
    if (!timed && !spurious) {
      Primitives.take(me, NOTIFIED);
    }
    Primitives.enter(monitor, holds);
    long waiting = Primitives.get(monitor, WAIT_SET);
    if ((waiting & bit) != 0) {
      Primitives.swap(monitor, WAIT_SET, waiting & ~bit);
      if (interrupted()) {
        throw new InterruptedException();
      } else if (timed && !spurious) {
        Primitives.passTime(timeout);
      }
    }
  }

  @Replaces("java/lang/Object.notify()")
  static void wakeOne(Object monitor) {
    requireHeld(monitor);
    long waiting = Primitives.get(monitor, WAIT_SET);
    if (waiting != 0) {
      long rest = waiting;
      for (int skipped = Primitives.pick(Long.bitCount(waiting)); skipped > 0; skipped--) {
        rest &= rest - 1;
      }
      wake(monitor, waiting, Long.lowestOneBit(rest));
    }
  }

  @Replaces("java/lang/Object.notifyAll()")
  static void wakeAll(Object monitor) {
    requireHeld(monitor);
    long waiting = Primitives.get(monitor, WAIT_SET);
    if (waiting != 0) {
      wake(monitor, waiting, waiting);
    }
  }

  private static void wake(Object monitor, long waiting, long woken) {
    Primitives.swap(monitor, WAIT_SET, waiting & ~woken);
    for (long rest = woken; rest != 0; rest &= rest - 1) {
      Primitives.swap(Primitives.thread(Long.numberOfTrailingZeros(rest)), NOTIFIED, 1);
    }
  }

  private static int requireHeld(Object monitor) {
    int holds = Primitives.holdCount(monitor);
    if (holds == 0) {
      throw new IllegalMonitorStateException("current thread is not owner");
    }
    return holds;
  }

  @Replaces("java/lang/Thread.holdsLock(Ljava/lang/Object;)")
  static boolean holdsLock(Object monitor) {
    return Primitives.holdCount(monitor) > 0;
  }

  @Replaces("java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)")
  static void arraycopy(Object source, int from, Object target, int to, int length) {
    boolean references = source instanceof Object[] && target instanceof Object[];
    if (source.getClass() != target.getClass() ? !references : !source.getClass().isArray()) {
      throw new ArrayStoreException("arraycopy: type mismatch");
    } else if ((from | to | length) < 0
        || length > Primitives.slots(source) - from
        || length > Primitives.slots(target) - to) {
      throw new ArrayIndexOutOfBoundsException("arraycopy: out of bounds");
    }
    boolean backwards = source == target && from < to;
    for (int done = 0; done < length; done++) {
      int index = backwards ? length - 1 - done : done;
      Primitives.store(target, to + index, Primitives.load(source, from + index));
    }
  }

  @Replaces("java/lang/Object.clone()")
  static Object copy(Object original) throws CloneNotSupportedException {
    if (!(original instanceof Cloneable)) {
      throw new CloneNotSupportedException(original.getClass().getName());
    }
    Object copy = Primitives.allocateLike(original);
    for (int slot = 0; slot < Primitives.slots(original); slot++) {
      Primitives.store(copy, slot, Primitives.load(original, slot));
    }
    if (!original.getClass().isArray()) {
      Primitives.freeze(copy);
    }
    return copy;
  }

  /**
   * Leaves every element to the caller's own loop, in place of comparing them eight bytes at once.
   */
  @Replaces(
      "jdk/internal/util/ArraysSupport.vectorizedMismatch(Ljava/lang/Object;JLjava/lang/Object;JII)")
  static int mismatch(Object a, long aOffset, Object b, long bOffset, int length, int scale) {
    return ~length;
  }

  @Replaces("java/lang/reflect/Method.invoke(Ljava/lang/Object;[Ljava/lang/Object;)")
  static Object invoke(Method method, Object receiver, Object @Nullable [] given)
      throws InvocationTargetException {
    if (!Modifier.isStatic(method.getModifiers())
        && !method.getDeclaringClass().isAssignableFrom(receiver.getClass())) {
      throw new IllegalArgumentException("object is not an instance of declaring class");
    }
    return call(method, receiver, given);
  }

  @Replaces("java/lang/reflect/Constructor.newInstance([Ljava/lang/Object;)")
  static Object construct(Constructor<?> constructor, Object @Nullable [] given)
      throws InvocationTargetException {
    return call(constructor, constructor, given);
  }

  private static Object call(Executable method, Object receiver, Object @Nullable [] given)
      throws InvocationTargetException {
    Object[] arguments = given == null ? new Object[0] : given;
    if (arguments.length != method.getParameterCount()) {
      throw new IllegalArgumentException("wrong number of arguments");
    }
    for (int index = 0; index < arguments.length; index++) {
      if (!Primitives.accepts(method, index, arguments[index])) {
        throw new IllegalArgumentException("argument type mismatch");
      }
    }
    try {
      return Primitives.call(method, receiver, arguments);
    } catch (Throwable e) {
      throw new InvocationTargetException(e);
    }
  }

  /** The collector never runs. */
  @Replaces("java/lang/ref/Reference.refersTo0(Ljava/lang/Object;)")
  static boolean refersTo(Reference<?> reference, Object object) {
    return reference.get() == object;
  }

  /** Newer JDKs cache this in a racy field. */
  @Replaces("java/lang/Enum.hashCode()")
  static int hashOfEnum(Object constant) {
    return System.identityHashCode(constant);
  }
}
