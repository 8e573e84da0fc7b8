package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import java.lang.ref.Cleaner;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.objectweb.asm.Type;

/**
 * Stands in for the threads that the whole JVM shares. Each task of the common pool gets a daemon
 * thread of its own, which allows the interleavings of any parallelism. A cleaner never runs. All
 * other executors are interpreted as they are.
 */
final class ThreadPools {
  private static final String POOL = "java/util/concurrent/ForkJoinPool.";
  private static final Method EXECUTE = Jvm.method(ForkJoinTask.class, "doExec");

  private static final class TaskThread extends Thread {
    private final ForkJoinTask<?> task;

    TaskThread(ForkJoinTask<?> task) {
      super(null, null, "ForkJoinPool.commonPool-worker", 0, false);
      this.task = task;
    }

    @Override
    public void run() {
      Primitives.call(EXECUTE, task, new Object[0]);
    }
  }

  private static final class TimeoutThread extends Thread {
    private final long nanos;
    private final Runnable action;

    TimeoutThread(long nanos, Runnable action) {
      super(null, null, "ForkJoinPool.commonPool-delayScheduler", 0, false);
      this.nanos = nanos;
      this.action = action;
    }

    @Override
    public void run() {
      try {
        ThreadModels.sleepFor(nanos);
        action.run();
      } catch (InterruptedException e) {
        throw new IllegalStateException("no other thread knows this one", e);
      }
    }
  }

  private static final class Cleanup extends AtomicBoolean implements Cleaner.Cleanable {
    private static final long serialVersionUID = 1;
    private final transient Runnable action;

    Cleanup(Runnable action) {
      this.action = action;
    }

    @Override
    public void clean() {
      if (!getAndSet(true)) {
        action.run();
      }
    }
  }

  private ThreadPools() {}

  static void addAll() {
    addCommonPool();
    addCleaners();
    addPoolHashes();
  }

  private static void addCommonPool() {
    onCommonPool("externalPush", model("push"));
    onCommonPool("externalSubmit", model("submit"));
    onCommonPool("poolSubmit", model("signalAndSubmit"));
    for (String name :
        List.of(
            "submissionQueue",
            "externalSubmissionQueue",
            "scheduleDelayedTask",
            "awaitQuiescence",
            "isQuiescent")) {
      onCommonPool(
          name,
          (thread, args) -> {
            throw new Unsupported("ForkJoinPool." + name + " on the common pool");
          });
    }
    // No caller finds a queue of the real pool to help with.
    Intrinsic noQueue =
        (thread, args) -> {
          thread.state.frame().push(Ref.NULL);
          return true;
        };
    onCommonPool("externalQueue", noQueue);
    Intrinsics.add(POOL + "commonQueue", noQueue);
    Intrinsics.add(
        "java/util/concurrent/CompletableFuture.arrangeTimeout", model("arrangeTimeout"));
    Intrinsics.add(
        "java/util/concurrent/ForkJoinTask.fork",
        model("fork")
            .when(
                (thread, args) ->
                    !thread.memory.isInstance(thread.state.self, ForkJoinWorkerThread.class)));
  }

  private static void addCleaners() {
    Intrinsic register = model("register");
    Intrinsics.add(
        "java/lang/ref/Cleaner.register",
        (thread, args) -> {
          if (!thread.state.frame().code.inJdk()) {
            thread.limit(Limit.Cause.COLLECTOR, "no collector runs a cleaning action");
          }
          return register.run(thread, args);
        });
  }

  /**
   * A pool keeps its workers in a hash set, where a hash decides nothing but the order in which
   * several workers are visited.
   */
  static boolean isWorker(Instance object) {
    return object.thread != Instance.PREBUILT
        && object.type.getNestHost() == ThreadPoolExecutor.class
        && Runnable.class.isAssignableFrom(object.type);
  }

  private static void addPoolHashes() {
    // Newer pools put their hash in a label that only monitoring tools read.
    Intrinsics.add(
        "java/util/Objects.toIdentityString",
        (thread, args) -> {
          boolean labels = thread.state.frame().code.owner == ThreadPoolExecutor.class;
          if (labels) {
            thread.state.frame().push(thread.heap.adopt("pool"));
          }
          return labels;
        });
    Intrinsics.add(
        "java/util/HashSet.iterator",
        model("iterate")
            .when((thread, args) -> thread.state.frame().code.owner == ThreadPoolExecutor.class));
    Intrinsics.action(
        Type.getInternalName(ThreadPools.class) + ".noteOrder",
        (thread, args) ->
            thread.limit(
                Limit.Cause.HIDDEN_CHOICE, "a pool visited its workers in one order only"));
  }

  private static native void noteOrder();

  static Iterator<?> iterate(Set<?> workers) {
    if (workers.size() > 1) {
      noteOrder();
    }
    return workers.iterator();
  }

  private static Intrinsic model(String name) {
    return Intrinsics.model(ThreadPools.class, name);
  }

  private static void onCommonPool(String name, Intrinsic intrinsic) {
    Intrinsics.add(
        POOL + name,
        intrinsic.when(
            (thread, args) ->
                args[0] != Ref.NULL
                    && ForkJoinPool.commonPool().equals(thread.heap.get(args[0]).host)));
  }

  static ForkJoinTask<?> fork(ForkJoinTask<?> task) {
    Thread thread = new TaskThread(Objects.requireNonNull(task));
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The caller has the task.
  static void push(ForkJoinPool pool, ForkJoinTask<?> task) {
    fork(task);
  }

  static ForkJoinTask<?> submit(ForkJoinPool pool, ForkJoinTask<?> task) {
    return fork(task);
  }

  static ForkJoinTask<?> signalAndSubmit(ForkJoinPool pool, boolean signals, ForkJoinTask<?> task) {
    return fork(task);
  }

  /** The action does nothing once the future is done. */
  static void arrangeTimeout(Future<?> future, long nanos, Runnable action) {
    if (!future.isDone()) {
      Thread thread = new TimeoutThread(nanos, action);
      thread.setDaemon(true);
      thread.start();
    }
  }

  static Cleaner.Cleanable register(Cleaner cleaner, Object watched, Runnable action) {
    Objects.requireNonNull(watched, "obj");
    return new Cleanup(Objects.requireNonNull(action, "action"));
  }
}
