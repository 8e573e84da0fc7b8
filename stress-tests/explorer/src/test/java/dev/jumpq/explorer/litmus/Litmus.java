package dev.jumpq.explorer.litmus;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.ToolProvider;

/** A litmus program. An outcome lists its results, then its variables in name order. */
record Litmus(String name, List<List<Instruction>> threads, List<List<Integer>> outcomes) {
  static final String LOCK = "lock";

  private static final String PRELUDE =
      """
      import java.lang.invoke.*;
      import java.util.concurrent.locks.LockSupport;
      import org.openjdk.jcstress.annotations.*;
      public class Programs {
        static final class BackOff {
          int step;
          void snooze() { if (step < 12) step++; else Thread.yield(); }
        }
        static VarHandle handle(Class<?> owner, String name) {
          try { return MethodHandles.lookup().findVarHandle(owner, name, int.class); }
          catch (ReflectiveOperationException e) { throw new AssertionError(e); }
        }
      """;

  static String id(List<Integer> outcome) {
    return outcome.stream().map(Object::toString).collect(joining(", "));
  }

  List<String> variables() {
    return threads.stream()
        .flatMap(List::stream)
        .map(Instruction::var)
        .filter(name -> name != null && !name.equals(LOCK))
        .distinct()
        .sorted()
        .toList();
  }

  /** Compiles each program to a jcstress test. */
  static List<Class<?>> compile(List<Litmus> programs, Path folder)
      throws IOException, ClassNotFoundException {
    StringBuilder source = new StringBuilder(PRELUDE);
    for (int index = 0; index < programs.size(); index++) {
      source.append(programs.get(index).source("P" + index));
    }
    Path file = Files.writeString(folder.resolve("Programs.java"), source.append("}"));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", folder.toString(), file.toString()))
        .isZero();
    ClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Litmus.class.getClassLoader());
    List<Class<?>> tests = new ArrayList<>();
    for (int index = 0; index < programs.size(); index++) {
      tests.add(loader.loadClass("Programs$P" + index));
    }
    return tests;
  }

  /** The class is its own state and result, since jcstress's results hold at most eight numbers. */
  String source(String type) {
    StringBuilder body = new StringBuilder();
    List<String> shown = new ArrayList<>();
    for (int thread = 0; thread < threads.size(); thread++) {
      body.append("@Actor public void actor").append(thread).append("() { int last = 0;\n");
      for (Instruction instruction : threads.get(thread)) {
        body.append("  ").append(instruction.source());
        if (instruction.hasResult()) {
          shown.add("r" + shown.size());
          body.append(" ").append(shown.get(shown.size() - 1)).append(" = last;");
        }
        body.append("\n");
      }
      body.append("}\n");
    }
    for (String variable : variables()) {
      shown.add(variable);
      body.append(
          "static final VarHandle %s = handle(%s.class, \"%s\");\n"
              .formatted(variable.toUpperCase(Locale.ROOT), type, variable));
    }
    return """
        @JCStressTest @State @Result @Outcome(expect = Expect.ACCEPTABLE)
        public static class %s {
        int %s;
        %spublic String toString() { return "" + %s; }
        }
        """
        .formatted(type, String.join(", ", shown), body, String.join(" + \", \" + ", shown));
  }
}
