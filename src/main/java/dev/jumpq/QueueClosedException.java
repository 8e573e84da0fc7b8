package dev.jumpq;

/** Thrown by a method that cannot return a special value when it finds its queue closed. */
public final class QueueClosedException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public QueueClosedException() {
    super("The queue is closed");
  }
}
