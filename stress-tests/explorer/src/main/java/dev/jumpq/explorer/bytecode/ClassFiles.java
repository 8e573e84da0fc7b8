package dev.jumpq.explorer.bytecode;

import java.io.InputStream;
import java.net.URL;
import java.util.concurrent.Callable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Parses class files. */
public final class ClassFiles {
  private ClassFiles() {}

  /**
   * With its code and line numbers.
   *
   * @throws IllegalArgumentException if the file cannot be read or is damaged; the message names it
   */
  public static ClassNode parse(URL file) {
    return parse(file.toString(), file::openStream);
  }

  /** As {@link #parse(URL)}. It closes the stream. */
  public static ClassNode parse(String file, Callable<InputStream> opening) {
    ClassNode type = new ClassNode();
    try (InputStream bytes = opening.call()) {
      new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
    } catch (Exception damaged) {
      throw new IllegalArgumentException("cannot read " + file + ": " + damaged, damaged);
    }
    return type;
  }
}
