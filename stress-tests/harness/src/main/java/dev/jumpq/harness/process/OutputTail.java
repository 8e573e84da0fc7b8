package dev.jumpq.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.List;

/** Keeps the end of what a child prints, however much that is. */
final class OutputTail extends OutputStream {
  private static final int KEPT_BYTES = 8_192;
  private static final int KEPT_LINES = 60;

  private final byte[] kept = new byte[KEPT_BYTES];
  private int size;

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int fresh = Math.min(length, KEPT_BYTES);
    int old = Math.min(size, KEPT_BYTES - fresh);
    System.arraycopy(kept, size - old, kept, 0, old);
    System.arraycopy(bytes, offset + length - fresh, kept, old, fresh);
    size = old + fresh;
  }

  public synchronized String text() {
    List<String> lines =
        new String(kept, 0, size, UTF_8).lines().filter(line -> !line.isBlank()).toList();
    return String.join("\n", lines.subList(Math.max(0, lines.size() - KEPT_LINES), lines.size()));
  }
}
