package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;

/** A child's side of {@link ChildJvm}. */
public final class ParentLink {

  // One stream for messages and for whatever the subject prints, so that neither splits the other.
  private static final PrintStream OUT =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

  private ParentLink() {}

  /** Reads the parent's request. From now on this JVM ends when the parent does. */
  public static <R> R request(Class<R> type) throws IOException {
    System.setOut(OUT);
    System.setErr(OUT);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    R request = Wire.decode(input.readLine(), type);
    Thread orphanGuard = new Thread(() -> haltAtEndOf(input), "orphan-guard");
    orphanGuard.setDaemon(true);
    orphanGuard.start();
    return request;
  }

  private static void haltAtEndOf(BufferedReader input) {
    try {
      input.transferTo(Writer.nullWriter());
    } catch (IOException parentGone) {
      OUT.println(parentGone);
    }
    Runtime.getRuntime().halt(1);
  }

  public static void send(Object message) {
    OUT.print("\n" + Wire.encode(message));
  }

  /** Ends this JVM at once, whatever threads a subject has left spinning. */
  public static void leave() {
    OUT.flush();
    Runtime.getRuntime().halt(0);
  }
}
