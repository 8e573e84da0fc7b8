package dev.jumpq.harness.lincheck;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jumpq.harness.subject.Subject;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jetbrains.lincheck.jvm.agent.InstrumentationMode;
import org.jetbrains.lincheck.jvm.agent.LincheckClassFileTransformer;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Lincheck's agent, installed once for this JVM and not for each scenario, and told where the
 * subject's classes are.
 *
 * <p>Lincheck knows classes by name and looks them up in its own loader. Left alone it would miss a
 * subject's classes or, for a build of our own queue, instrument the harness's copy in their place.
 */
final class Agent {
  private static final String HOOKS = "sun/nio/ch/lincheck/Injections";
  private static final int CONSTANT_CLASS = 7;
  private static final LincheckInstrumentation LINCHECK = LincheckInstrumentation.INSTANCE;

  private static final Map<String, Class<?>> subjectClasses = new HashMap<>();
  private static @Nullable ClassLoader subjectLoader;
  private static boolean installed;

  private Agent() {}

  static void prepare(Engine engine, Subject subject)
      throws ReflectiveOperationException, IOException {
    if (!LINCHECK.isInitialized()) {
      LINCHECK.attachJavaAgentDynamically(null);
      LINCHECK.appendBootstrapJarToClassLoaderSearch();
      // The agent has only now put this class within reach.
      Class.forName(HOOKS.replace('/', '.'))
          .getMethod("enableThreadLocalEventTracking")
          .invoke(null);
    }
    if (engine == Engine.MODEL) {
      if (!installed) {
        LINCHECK.install(InstrumentationMode.MODEL_CHECKING);
        installed = true;
      }
      introduce(subject);
    }
  }

  /** A class of the subject that ran without Lincheck's hooks, so that its races went unseen. */
  static Optional<String> uninstrumented(Subject subject) {
    Map<String, byte[]> rewritten =
        LincheckClassFileTransformer.INSTANCE.getTransformedClassesCache();
    return Stream.concat(Stream.of(subject.type()), subjectClasses.values().stream())
        .filter(type -> !type.isInterface() && !type.isSynthetic())
        .filter(
            type -> type.isAssignableFrom(subject.type()) || rewritten.containsKey(type.getName()))
        .map(Class::getName)
        .filter(
            name ->
                !new String(rewritten.getOrDefault(name, new byte[0]), ISO_8859_1).contains(HOOKS))
        .findFirst();
  }

  private static void introduce(Subject subject) throws ReflectiveOperationException, IOException {
    Map<String, Class<?>> byName = LincheckInternals.classesByName();
    if (!subject.loader().equals(subjectLoader)) {
      subjectClasses.keySet().forEach(name -> forget(name, byName));
      subjectClasses.clear();
      subjectLoader = subject.loader();
    }
    Deque<String> named = new ArrayDeque<>(List.of(subject.type().getName()));
    for (String name = named.poll(); name != null; name = named.poll()) {
      Class<?> type = subjectClasses.containsKey(name) ? null : definedBy(subject.loader(), name);
      if (type != null) {
        forget(name, byName);
        byName.put(name, type);
        subjectClasses.put(name, type);
        addNamedClasses(type, named);
      }
    }
  }

  private static void forget(String name, Map<String, Class<?>> byName) {
    byName.remove(name);
    LINCHECK.getInstrumentedClasses().remove(name);
    LincheckClassFileTransformer.INSTANCE.getTransformedClassesCache().remove(name);
  }

  private static @Nullable Class<?> definedBy(ClassLoader loader, String name) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      return !type.isArray() && loader.equals(type.getClassLoader()) ? type : null;
    } catch (ClassNotFoundException | LinkageError optionalDependency) {
      return null;
    }
  }

  private static void addNamedClasses(Class<?> type, Deque<String> named) throws IOException {
    String resource = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream bytes = type.getResourceAsStream(resource)) {
      ClassReader reader = new ClassReader(bytes);
      char[] buffer = new char[reader.getMaxStringLength()];
      for (int item = 1; item < reader.getItemCount(); item++) {
        int offset = reader.getItem(item);
        if (offset > 0 && reader.readByte(offset - 1) == CONSTANT_CLASS) {
          named.add(reader.readUTF8(offset, buffer).replace('/', '.'));
        }
      }
    }
  }
}
