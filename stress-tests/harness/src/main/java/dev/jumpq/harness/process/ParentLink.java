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

  /** Runs the {@link ChildTask} whose class is the argument. This JVM ends when the parent does. */
  public static void main(String[] arguments) throws Exception {
    System.setOut(OUT);
    System.setErr(OUT);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    ChildTask<?> task = (ChildTask<?>) Wire.decode(input.readLine(), Class.forName(arguments[0]));
    Thread orphanGuard = new Thread(() -> haltAtEndOf(input), "orphan-guard");
    orphanGuard.setDaemon(true);
    orphanGuard.start();
    task.run(message -> OUT.print("\n" + Wire.encode(message)));
    // At once, whatever threads a subject has left spinning.
    OUT.flush();
    Runtime.getRuntime().halt(0);
  }

  private static void haltAtEndOf(BufferedReader input) {
    try {
      input.transferTo(Writer.nullWriter());
    } catch (IOException parentGone) {
      OUT.println(parentGone);
    }
    Runtime.getRuntime().halt(1);
  }
}
