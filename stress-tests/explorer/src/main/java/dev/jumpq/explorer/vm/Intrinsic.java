package dev.jumpq.explorer.vm;

/** Does a method's work in place of its bytecode. */
interface Intrinsic {
  /**
   * Pushes the result, leaves operations pending, or starts another method.
   *
   * @param arguments one for each parameter, after the receiver if there is one
   * @return false to run the method's bytecode after all
   */
  boolean run(Interpreter thread, long[] arguments);
}
