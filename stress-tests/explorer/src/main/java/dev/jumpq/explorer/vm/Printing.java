package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Printing to the console. The JDK's own code turns the arguments into text, which is then dropped.
 * The stream's lock is not taken: no Javadoc promises it, and it would hide races. A stream that
 * leads elsewhere is interpreted like any other object, since the program may read what it wrote.
 */
final class Printing {
  private static final String STREAM = "java/io/PrintStream.";

  /** Stands in for a captured console. Nothing is ever printed to it. */
  static final PrintStream CONSOLE =
      new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);

  private Printing() {}

  /** Whether a build tool has put its own kind of stream in place of standard output or error. */
  static boolean isCapturedConsole(Object object) {
    return object instanceof PrintStream
        && object.getClass() != PrintStream.class
        && (object.equals(System.out) || object.equals(System.err));
  }

  static void addAll() {
    for (String name : List.of("write(I)", "newLine()", "flush()", "writeln(Ljava/lang/String;)")) {
      Intrinsics.add(STREAM + name, (thread, args) -> isConsole(thread, args[0]));
    }
    // A number is not spelled, so printing a time or a hash decides nothing.
    for (String type : List.of("(Z)", "(C)", "(I)", "(J)", "(F)", "(D)")) {
      for (String name : List.of("print", "println")) {
        Intrinsics.add(STREAM + name + type, (thread, args) -> isConsole(thread, args[0]));
      }
    }
    replace(STREAM + "write(Ljava/lang/String;)", 0, "writeText");
    replace(STREAM + "write([C)", 0, "writeChars");
    replace(STREAM + "writeln([C)", 0, "writeChars");
    replace(STREAM + "write([BII)", 0, "writeBytes");
    replace(STREAM + "format(Ljava/lang/String;[Ljava/lang/Object;)", 0, "format");
    replace(
        STREAM + "format(Ljava/util/Locale;Ljava/lang/String;[Ljava/lang/Object;)", 0, "formatIn");
    replace("java/lang/Throwable.printStackTrace(Ljava/io/PrintStream;)", 1, "printStackTrace");
  }

  private static void replace(String name, int stream, String model) {
    Intrinsics.add(
        name,
        Intrinsics.model(Printing.class, model)
            .when((thread, args) -> isConsole(thread, args[stream])));
  }

  /** Whether only the JDK's own streams lie between this one and standard output or error. */
  @SuppressWarnings("ReferenceEquality") // Descriptors have no equality but their identity.
  private static boolean isConsole(Interpreter thread, long ref) {
    Object stream = thread.heap.get(ref).host;
    while (stream != null
        && (stream.getClass() == PrintStream.class
            || stream.getClass() == BufferedOutputStream.class)) {
      stream = Jvm.read(stream, "out");
    }
    if (!(stream instanceof FileOutputStream) || stream.getClass().getClassLoader() != null) {
      return false;
    }
    Object descriptor = Jvm.read(stream, "fd");
    return descriptor == FileDescriptor.out || descriptor == FileDescriptor.err;
  }

  /** Notes a wait that could close a cycle with the stream's lock: on it, or in what it calls. */
  static void noteWait(Interpreter thread, Instance awaited) {
    boolean inProgram = false;
    boolean underLock = isConsole(thread, awaited.ref());
    for (Activation each = thread.state.frame; each != null; each = each.caller) {
      underLock |= inProgram && each.code.owner == Printing.class;
      inProgram |= !each.code.inJdk() && each.code.owner != Printing.class;
    }
    if (underLock) {
      thread.limit(Limit.Cause.CONSOLE, "a thread may wait while it holds the console's lock");
    }
  }

  // The models, which are only ever interpreted.

  static void writeText(PrintStream stream, @Nullable String text) {
    Objects.requireNonNull(text);
  }

  static void writeChars(PrintStream stream, char[] text) {
    readAll(text, 0, text.length);
  }

  static void writeBytes(PrintStream stream, byte[] bytes, int from, int length) {
    readAll(bytes, Objects.checkFromIndexSize(from, length, bytes.length), length);
  }

  /** The reads may race. */
  private static void readAll(Object array, int from, int length) {
    for (int index = from; index < from + length; index++) {
      Primitives.load(array, index);
    }
  }

  static PrintStream format(PrintStream stream, String format, Object[] arguments) {
    writeText(stream, String.format(format, arguments));
    return stream;
  }

  static PrintStream formatIn(
      PrintStream stream, Locale locale, String format, Object[] arguments) {
    writeText(stream, String.format(locale, format, arguments));
    return stream;
  }

  static void printStackTrace(Throwable thrown, PrintStream stream) {
    describe(thrown, stream, new ArrayList<>());
  }

  @SuppressWarnings("ReferenceEquality") // A cycle of causes returns to the same object.
  private static void describe(Throwable thrown, PrintStream stream, List<Throwable> seen) {
    stream.println(thrown);
    for (Throwable earlier : seen) {
      if (earlier == thrown) {
        return;
      }
    }
    seen.add(thrown);
    for (Throwable suppressed : thrown.getSuppressed()) {
      describe(suppressed, stream, seen);
    }
    Throwable cause = thrown.getCause();
    if (cause != null) {
      describe(cause, stream, seen);
    }
  }
}
