package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Mode;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Gives an exception the interpreted frames in which it was made, and ends a thread with one. The
 * frames are a {@link Path} in the field where the JVM keeps its own account of them.
 */
final class StackTraces {
  private static final String OWN = Type.getInternalName(StackTraces.class) + ".";
  private static final int BACKTRACE = ClassLayout.of(Throwable.class).field("backtrace").index();
  private static final int MOST_CAUSES = 3;

  private StackTraces() {}

  static void addAll() {
    Intrinsics.action("java/lang/Throwable.fillInStackTrace()", StackTraces::fillIn);
    Intrinsics.action("java/lang/NullPointerException.fillInStackTrace", StackTraces::fillIn);
    Intrinsics.addModels(StackTraces.class);
    for (String name :
        List.of("java/lang/StackTraceElement.of(Ljava/lang/Object;I)", OWN + "elements")) {
      Intrinsics.function(name, ValueType.REFERENCE, StackTraces::toElements);
    }
    Intrinsics.action(
        OWN + "backtrace", (thread, args) -> thread.memory.read(backtraceOf(args[0]), Mode.PLAIN));
    Intrinsics.action(OWN + "beginFailing", (thread, args) -> thread.state.failing = true);
    Intrinsics.action(OWN + "endWith", StackTraces::endThread);
  }

  /**
   * Hears that the current frame catches an exception. A future or an executor that catches
   * everything would keep a failed assertion from the test, so the thread ends with it instead.
   */
  static void noteCatch(Interpreter thread, @Nullable String caught, long exception) {
    Code handler = thread.state.frame().code;
    if (("java/lang/Throwable".equals(caught) || "java/lang/Error".equals(caught))
        && thread.memory.isInstance(exception, AssertionError.class)
        && !handler.hidden
        && !thread.state.failing
        && (handler.inJdk()
            ? handler.owner.getPackageName().equals("java.util.concurrent")
            : thread.machine.setUp.isLibrary.test(handler.owner))) {
      Intrinsics.model(StackTraces.class, "fail").run(thread, new long[] {exception});
    }
  }

  private static Memory.Target backtraceOf(long exception) {
    return new Memory.Target(exception, BACKTRACE, ValueType.REFERENCE);
  }

  private static void fillIn(Interpreter thread, long[] args) {
    Activation maker = thread.state.frame();
    while (maker.caller != null && maker.constructing == args[0]) {
      maker = maker.caller;
    }
    thread.state.frame().push(args[0]);
    record(thread, args[0], maker.path());
  }

  static void record(Interpreter thread, long exception, Path path) {
    thread.state.raisedAt = path;
    Path shared = thread.machine.setUp.stackTraces.computeIfAbsent(path, first -> first);
    thread.memory.write(backtraceOf(exception), Mode.PLAIN, thread.heap.adopt(shared));
  }

  private static long toElements(Interpreter thread, long[] args) {
    if (!(thread.heap.host(args[0]) instanceof Path path)) {
      throw new Unsupported("the stack trace of an exception that was made before the test");
    }
    return thread.heap.adopt(
        thread.machine.setUp.stackElements.computeIfAbsent(
            path,
            unused ->
                path.frames().stream().map(Frame::element).toArray(StackTraceElement[]::new)));
  }

  private static void endThread(Interpreter thread, long[] args) {
    Object origin = args[1] == Ref.NULL ? null : thread.heap.get(args[1]).host;
    Path path = origin instanceof Path made ? made : thread.state.frame().path();
    thread.end(
        Op.Type.THROWN,
        outsideFramework(path, thread.machine.setUp.isFramework),
        (String) thread.heap.host(args[0]));
  }

  /** The place from which the program called the framework that made an exception, if one did. */
  private static Path outsideFramework(Path made, Predicate<Class<?>> isFramework) {
    boolean inFramework = false;
    for (Path path = made; path != null; path = path.caller()) {
      if (isFramework.test(path.code().owner)) {
        inFramework = true;
      } else if (!path.code().hidden && !path.code().inJdk()) {
        return inFramework ? path : made;
      }
    }
    return made;
  }

  private static native @Nullable Object backtrace(Throwable exception);

  private static native StackTraceElement[] elements(@Nullable Object backtrace);

  private static native void beginFailing();

  private static native void endWith(String description, @Nullable Object backtrace);

  @Models.Replaces("java/lang/StackTraceElement.of(Ljava/lang/Throwable;I)")
  static StackTraceElement[] elementsOf(Throwable exception, int depth) {
    return elements(backtrace(exception));
  }

  /**
   * Ends the thread, and is only ever interpreted. The place is that of a failed assertion, or else
   * of the first cause, which may lie in another thread.
   */
  static void fail(Throwable exception) {
    beginFailing();
    String description = exception.toString();
    Object origin = backtrace(exception);
    boolean asserted = exception instanceof AssertionError;
    Throwable cause = exception.getCause();
    for (int count = 0; cause != null && count < MOST_CAUSES; count++) {
      String text = cause.toString();
      // A wrapper's message is mostly its cause's description already.
      description += description.endsWith(text) ? "" : ", caused by " + text;
      origin = asserted || backtrace(cause) == null ? origin : backtrace(cause);
      asserted |= cause instanceof AssertionError;
      cause = cause.getCause();
    }
    endWith(description.stripTrailing(), origin);
  }
}
