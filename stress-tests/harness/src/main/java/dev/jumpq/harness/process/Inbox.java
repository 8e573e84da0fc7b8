package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A file to which a child appends its messages. They stay off its standard streams, which the
 * subject, the JVM and any process that they start can write to and hold open.
 */
final class Inbox implements Closeable {
  private final Path file = Files.createTempFile("jumpq", ".messages").toAbsolutePath();
  private final InputStream input = Files.newInputStream(file);
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  Inbox() throws IOException {}

  Path file() {
    return file;
  }

  /** Hands on the messages that have arrived whole. One that a kill cut short never does. */
  <M> void deliver(ChildTask<M> task, Consumer<M> receiver) throws IOException {
    for (byte next : input.readNBytes(input.available())) {
      if (next == Wire.END) {
        receiver.accept(Wire.decodeMessage(line.toString(UTF_8), task));
        line.reset();
      } else {
        line.write(next);
      }
    }
  }

  @Override
  public void close() throws IOException {
    input.close();
    Files.deleteIfExists(file);
  }
}
