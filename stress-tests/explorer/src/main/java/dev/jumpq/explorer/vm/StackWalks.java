package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.vm.Models.Replaces;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Shows a {@link StackWalker} the interpreted frames, from which loggers learn who called them. */
final class StackWalks {
  private record WalkedFrame(Frame frame, boolean retainsClass) implements StackFrame {
    @Override
    public String getClassName() {
      return frame.owner().getName();
    }

    @Override
    public String getMethodName() {
      return frame.method();
    }

    @Override
    public Class<?> getDeclaringClass() {
      if (!retainsClass) {
        throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
      }
      return frame.owner();
    }

    @Override
    public MethodType getMethodType() {
      return MethodType.fromMethodDescriptorString(
          getDescriptor(), getDeclaringClass().getClassLoader());
    }

    @Override
    public String getDescriptor() {
      return frame.descriptor();
    }

    @Override
    public int getByteCodeIndex() {
      return byteCodeIndex();
    }

    @Override
    public String getFileName() {
      return frame.file();
    }

    @Override
    public int getLineNumber() {
      return frame.line();
    }

    @Override
    public boolean isNativeMethod() {
      return false;
    }

    @Override
    public StackTraceElement toStackTraceElement() {
      return frame.element();
    }

    @Override
    public String toString() {
      return toStackTraceElement().toString();
    }
  }

  private StackWalks() {}

  static void addAll() {
    Intrinsics.addModels(StackWalks.class);
    Intrinsics.function(
        Type.getInternalName(StackWalks.class) + ".frames",
        ValueType.REFERENCE,
        (thread, args) -> {
          Path path = thread.state.frame().path();
          boolean retainsClass =
              thread.memory.peek(args[0], ClassLayout.of(StackWalker.class).field("retainClassRef"))
                  != 0;
          return thread.heap.adoptConstant(
              thread.heap.once(
                  List.of(path, retainsClass),
                  () ->
                      path.frames().stream()
                          .map(frame -> new WalkedFrame(frame, retainsClass))
                          .toArray(StackFrame[]::new)));
        });
  }

  /** The innermost first. */
  private static native StackFrame[] frames(StackWalker walker);

  /** It has no body, since the explorer numbers instructions and not their bytes. */
  private static native int byteCodeIndex();

  // The models, which are only ever interpreted.

  @Replaces("java/lang/StackWalker.walk")
  static Object walk(StackWalker walker, Function<Stream<StackFrame>, Object> function) {
    return function.apply(Arrays.stream(frames(walker)));
  }

  @Replaces("java/lang/StackWalker.forEach")
  static void forEach(StackWalker walker, Consumer<StackFrame> action) {
    Arrays.asList(frames(walker)).forEach(action);
  }

  @Replaces("java/lang/StackWalker.getCallerClass")
  static Class<?> callerClass(StackWalker walker) {
    StackFrame[] frames = frames(walker);
    return frames[Math.min(1, frames.length - 1)].getDeclaringClass();
  }
}
