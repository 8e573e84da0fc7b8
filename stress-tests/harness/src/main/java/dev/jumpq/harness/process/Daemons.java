package dev.jumpq.harness.process;

/** Threads that a subject may keep for ever, and that must not keep the JVM alive. */
public final class Daemons {
  private Daemons() {}

  public static Thread start(String name, Runnable body) {
    Thread thread = new Thread(body, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
