package dev.jumpq.reports;

/** Results could not be read, combined or written. The message is one line that names the cause. */
public final class ReportException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ReportException(String message) {
    super(message.replaceAll("\\s*\\R\\s*", " "));
  }

  ReportException(String message, Throwable cause) {
    this(message);
    initCause(cause);
  }
}
