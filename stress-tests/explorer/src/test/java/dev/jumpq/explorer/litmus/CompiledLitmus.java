package dev.jumpq.explorer.litmus;

import dev.jumpq.explorer.Explorer;
import dev.jumpq.explorer.Scenario;
import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Options;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import javax.tools.ToolProvider;

/** A litmus program with the class that javac made of it. */
record CompiledLitmus(Litmus program, Class<?> type) {

  private record Actor(IntConsumer state, int index) implements Runnable {
    @Override
    public void run() {
      state.accept(index);
    }
  }

  private record Arbiter(Object state) implements Runnable {
    @Override
    public void run() {
      Calls.begin("outcome");
      Calls.end(state.toString());
    }
  }

  /** Compiles them all at once, in a new directory under the folder. */
  static List<CompiledLitmus> compile(List<Litmus> programs, Path folder) {
    if (programs.isEmpty()) {
      return List.of();
    }
    try {
      Path classes = Files.createTempDirectory(folder, "programs");
      List<String> arguments = new ArrayList<>(List.of("-proc:none"));
      for (int index = 0; index < programs.size(); index++) {
        String source = JavaSource.of(programs.get(index), "P" + index);
        arguments.add(Files.writeString(classes.resolve("P" + index + ".java"), source).toString());
      }
      String[] command = arguments.toArray(String[]::new);
      if (ToolProvider.getSystemJavaCompiler().run(null, null, null, command) != 0) {
        throw new IllegalStateException("javac rejected a program in " + classes);
      }
      ClassLoader loader =
          new URLClassLoader(new URL[] {classes.toUri().toURL()}, Litmus.class.getClassLoader());
      List<CompiledLitmus> compiled = new ArrayList<>();
      for (Litmus program : programs) {
        compiled.add(new CompiledLitmus(program, loader.loadClass("P" + compiled.size())));
      }
      return compiled;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A fresh state. It runs the actor with a given index, and its string is the outcome. */
  IntConsumer newState() {
    try {
      return (IntConsumer) type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  Exploration explore(Options options) {
    return Explorer.explore(type, options);
  }

  /** Explores it as a scenario that lists the actors in this order. */
  Exploration explore(List<Integer> order, Options options) {
    IntConsumer state = newState();
    Scenario scenario = Scenario.named(type.getName()).withArbiter(new Arbiter(state));
    for (int place = 0; place < order.size(); place++) {
      scenario = scenario.withActor("actor" + place, new Actor(state, order.get(place)));
    }
    return Explorer.explore(scenario, options);
  }

  String source() {
    return JavaSource.of(program, type.getName());
  }
}
