package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.returning;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.OutcomeCount;
import dev.jumpq.explorer.model.Violation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** On generated single-threaded Java, the interpreter gives what the real JVM gives. */
class GeneratedSourceTest {
  private static final int PROGRAMS = Integer.getInteger("source.programs", 30);
  private static final long SEED = Long.getLong("source.seed", 1);
  private static final int BATCH = 100;

  @Test
  void agreesWithTheJvm(@TempDir Path folder) throws Exception {
    for (int done = 0; done < PROGRAMS; done += BATCH) {
      int count = Math.min(BATCH, PROGRAMS - done);
      Path batch = Files.createDirectory(folder.resolve("from" + done));
      try (URLClassLoader loader = compile(batch, SEED + done, count)) {
        assertThat(disagreements(loader, SEED + done, count)).isEmpty();
      }
    }
  }

  /** The JVM has loaded the classes by then, so only the interpreter sees the change. */
  @Test
  void aWrongInstructionIsCaught(@TempDir Path folder) throws Exception {
    int count = 10;
    try (URLClassLoader loader = compile(folder, 1, count)) {
      for (int seed = 1; seed <= count; seed++) {
        loader.loadClass(name(seed));
        Path file = folder.resolve(name(seed) + ".class");
        Files.write(file, replace(Files.readAllBytes(file), Opcodes.ISHR, Opcodes.IUSHR));
      }
      assertThat(disagreements(loader, 1, count)).anyMatch(text -> text.contains("differs"));
    }
  }

  private static String name(long seed) {
    return "Seed" + seed;
  }

  private static URLClassLoader compile(Path folder, long first, int count) throws IOException {
    StringBuilder source = new StringBuilder(SourceGenerator.LIBRARY);
    for (long seed = first; seed < first + count; seed++) {
      source.append(SourceGenerator.program(name(seed), seed));
    }
    Path file = Files.writeString(folder.resolve("Programs.java"), source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, "-proc:none", "-nowarn", "-cp", folder + "", file + "");
    assertThat(status).as(() -> errors.toString(StandardCharsets.UTF_8)).isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()});
  }

  private static List<String> disagreements(ClassLoader loader, long first, int count)
      throws Exception {
    List<String> found = new ArrayList<>();
    for (long seed = first; seed < first + count; seed++) {
      Constructor<?> program = loader.loadClass(name(seed)).getDeclaredConstructor();
      program.setAccessible(true);
      String expected = (String) ((Callable<?>) program.newInstance()).call();
      Exploration explored = Explored.of(returning((Callable<?>) program.newInstance()));
      List<String> outcomes = explored.outcomes().stream().map(OutcomeCount::id).toList();
      if (outcomes.size() != 1
          || !explored.violations().isEmpty()
          || explored.hasLimit(Limit.Cause.UNSUPPORTED)) {
        List<String> violations = explored.violations().stream().map(Violation::summary).toList();
        found.add("seed " + seed + ": " + explored.limits() + violations + outcomes);
      } else if (!outcomes.get(0).equals(expected)) {
        found.add("seed " + seed + " differs: " + difference(expected, outcomes.get(0)));
      }
    }
    return found;
  }

  private static String difference(String real, String interpreted) {
    int same = 0;
    while (real.regionMatches(same, interpreted, same, 1)) {
      same++;
    }
    int from = Math.max(0, same - 60);
    return "%.120s on the JVM, but %.120s"
        .formatted(real.substring(from), interpreted.substring(from));
  }

  private static byte[] replace(byte[] classFile, int right, int wrong) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor replacer =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(
                Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, thrown)) {
              @Override
              public void visitInsn(int opcode) {
                super.visitInsn(opcode == right ? wrong : opcode);
              }
            };
          }
        };
    new ClassReader(classFile).accept(replacer, 0);
    return writer.toByteArray();
  }
}
