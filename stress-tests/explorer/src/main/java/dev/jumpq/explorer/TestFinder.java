package dev.jumpq.explorer;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Finds jcstress tests by their annotation, so they need no {@code META-INF/TestList}. */
public final class TestFinder {
  private static final String TEST =
      "L" + JcstressTest.ANNOTATIONS.replace('.', '/') + "JCStressTest;";

  private TestFinder() {}

  /**
   * Returns the sorted binary names of the tests in these folders and jars. Loads no class.
   *
   * @throws IOException if an entry is missing or damaged; the message names it
   */
  public static List<String> find(List<Path> classpath) throws IOException {
    SortedSet<String> names = new TreeSet<>();
    for (Path entry : classpath) {
      try {
        if (Files.isDirectory(entry)) {
          scan(entry, names);
        } else {
          try (FileSystem jar = FileSystems.newFileSystem(entry)) {
            scan(jar.getPath("/"), names);
          }
        }
      } catch (IOException | RuntimeException e) {
        throw new IOException("cannot read classes from " + entry + ": " + e, e);
      }
    }
    return List.copyOf(names);
  }

  private static void scan(Path root, SortedSet<String> names) throws IOException {
    try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(TestFinder::isClassFile).toList()) {
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(node, ClassReader.SKIP_CODE);
        if (node.visibleAnnotations != null
            && node.visibleAnnotations.stream().anyMatch(found -> found.desc.equals(TEST))) {
          names.add(node.name.replace('/', '.'));
        }
      }
    }
  }

  private static boolean isClassFile(Path file) {
    // macOS archives hold a "._" metadata twin of each file.
    return file.toString().endsWith(".class") && !file.getFileName().toString().startsWith("._");
  }
}
