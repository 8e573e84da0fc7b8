package dev.jumpq.reports;

import dev.jumpq.reports.digest.Words;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Results could not be read, combined or written. The message is one line that names the cause. */
public final class ReportException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ReportException(String message) {
    super(Words.oneLine(message));
  }

  ReportException(String message, Throwable cause) {
    super(Words.oneLine(message), cause);
  }

  /** The JDK's own messages for the commonest of these hold nothing but the path. */
  static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof FileAlreadyExistsException) {
      return "not a folder";
    }
    return String.valueOf(e.getMessage());
  }
}
