package dev.jumpq.explorer.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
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
    ClassNode type = new ClassNode();
    try (InputStream bytes = file.openStream()) {
      new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
    } catch (IOException | RuntimeException damaged) {
      throw new IllegalArgumentException("cannot read " + file + ": " + damaged, damaged);
    }
    return type;
  }
}
