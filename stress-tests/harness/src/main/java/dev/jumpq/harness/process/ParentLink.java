package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;

/** A child's side of {@link ChildJvm}. */
public final class ParentLink {
  /** Not {@code System.err}, whose lock a subject may hold for ever. */
  private static final PrintStream ERRORS =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

  private ParentLink() {}

  /**
   * Runs a {@link ChildTask}. This JVM ends when the task or the parent does.
   *
   * @param arguments the task's class, and the file of the parent's {@link Inbox}
   */
  public static void main(String[] arguments) {
    int exitCode = 1;
    try {
      run(Class.forName(arguments[0]), new File(arguments[1]));
      exitCode = 0;
    } catch (Throwable thrown) {
      thrown.printStackTrace(ERRORS);
    } finally {
      halt(exitCode);
    }
  }

  private static void run(Class<?> taskType, File inbox) throws Exception {
    // Not a channel, which would close for good if an interrupted thread wrote to it.
    OutputStream messages = new FileOutputStream(inbox, true);
    // Both sides have it open now, so no kill can leave it behind.
    inbox.delete();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    ChildTask<?> task = (ChildTask<?>) Wire.decode(input.readLine(), taskType);
    System.setIn(InputStream.nullInputStream());
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    System.setErr(System.out);
    Daemons.start("orphan-guard", () -> haltAtEndOf(input));
    Runtime.getRuntime().addShutdownHook(new Thread(ParentLink::endDescendants));
    task.run(message -> send(Wire.encode(message), messages));
  }

  private static synchronized void send(byte[] line, OutputStream messages) {
    try {
      messages.write(line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void haltAtEndOf(BufferedReader input) {
    try {
      input.transferTo(Writer.nullWriter());
    } catch (IOException parentGone) {
      ERRORS.println(parentGone);
    } finally {
      halt(1);
    }
  }

  /** Ends this JVM at once, whatever threads and processes a subject has left running. */
  private static void halt(int exitCode) {
    try {
      endDescendants();
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }

  private static void endDescendants() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }
}
