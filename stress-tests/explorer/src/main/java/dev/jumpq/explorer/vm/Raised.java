package dev.jumpq.explorer.vm;

/** The JVM, or a method run natively, throws this cause into the interpreted code. */
final class Raised extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Throwable thrown;

  Raised(Throwable thrown) {
    super(null, thrown, false, false);
    this.thrown = thrown;
  }
}
