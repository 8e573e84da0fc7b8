package dev.jumpq.explorer.model;

/**
 * One instruction on a call stack.
 *
 * @param instruction index among the method's instructions, from 0, not counting ASM's labels, line
 *     numbers and frames
 * @param file the source file's name, or "" if the class has none
 * @param line the source line, or 0 if the class has none
 */
public record Frame(
    Class<?> owner, String method, String descriptor, int instruction, String file, int line) {

  /** Whether the method belongs to the JDK. */
  public boolean inJdk() {
    ClassLoader loader = owner.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** Such as {@code MpscQueue.java:120}, or the method where the class has no line numbers. */
  public String place() {
    return file.isEmpty() || line == 0 ? owner.getSimpleName() + "." + method : file + ":" + line;
  }

  @Override
  public String toString() {
    return owner.getName() + "." + method + "(" + file + ":" + line + ")";
  }
}
