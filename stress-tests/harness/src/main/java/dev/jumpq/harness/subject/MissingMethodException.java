package dev.jumpq.harness.subject;

/** The subject has no such method, so the exception is not one that the subject threw. */
public final class MissingMethodException extends UnsupportedOperationException {
  private static final long serialVersionUID = 1;

  public MissingMethodException(QueueMethod method) {
    super("the queue has no " + method);
  }
}
