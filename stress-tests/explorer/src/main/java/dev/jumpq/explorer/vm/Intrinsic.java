package dev.jumpq.explorer.vm;

import java.lang.reflect.Method;
import java.util.function.BiPredicate;

/** Does a method's work in place of its bytecode. */
interface Intrinsic {
  /** Interprets a model, which passes {@link Symbols symbols} along as any bytecode does. */
  record Replacement(Method model) implements Intrinsic {
    @Override
    public boolean run(Interpreter thread, long[] arguments) {
      thread.invoke(Methods.of(model), arguments);
      return true;
    }
  }

  /**
   * Pushes the result, leaves operations pending, or starts another method.
   *
   * @param arguments one for each parameter, after the receiver if there is one
   * @return false to run the method's bytecode after all
   */
  boolean run(Interpreter thread, long[] arguments);

  /** Where the condition does not hold, the method's own bytecode runs. */
  default Intrinsic when(BiPredicate<Interpreter, long[]> condition) {
    return (thread, arguments) -> condition.test(thread, arguments) && run(thread, arguments);
  }
}
