package dev.jumpq.harness;

/** The user's arguments or files are at fault. The message is the one line shown with exit 2. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String cause) {
    super(cause);
  }

  public BadInputException(String cause, Throwable origin) {
    super(cause, origin);
  }
}
