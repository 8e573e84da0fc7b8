package dev.jumpq.explorer.vm;

/** The interpreted code does something that the explorer cannot model. The message names it. */
final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unsupported(String what) {
    super(what);
  }

  Unsupported(String what, Throwable cause) {
    super(what + " (" + cause + ")", cause);
  }
}
