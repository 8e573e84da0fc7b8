package dev.jumpq.explorer;

import dev.jumpq.explorer.vm.Program;
import dev.jumpq.explorer.vm.SetUp;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds a jcstress test's objects on the real JVM, and the threads that will use them. */
final class TestProgram {
  private final Class<?> type;
  private final JcstressTest test;
  private final SetUp setUp;

  /** The test, its state and its result, by class. */
  private final Map<Class<?>, Object> objects = new HashMap<>();

  TestProgram(Class<?> type, JcstressTest test, SetUp setUp) {
    this.setUp = setUp;
    this.type = type;
    this.test = test;
  }

  Program build() throws ReflectiveOperationException {
    List<Program.ThreadBody> threads = new ArrayList<>();
    for (Method actor : test.actors()) {
      threads.add(Program.ThreadBody.named(actor.getName(), List.of(entry(actor))));
    }
    if (test.isTermination()) {
      Optional<Method> signal = test.method("Signal");
      require(threads.size() == 1 && signal.isPresent(), "one @Actor and a @Signal");
      objects.put(Thread.class, threads.get(0).thread());
      threads.add(Program.ThreadBody.named(signal.get().getName(), List.of(entry(signal.get()))));
      return new Program(threads, false);
    }
    Optional<Method> arbiter = test.method("Arbiter");
    List<Program.Entry> last = new ArrayList<>();
    if (arbiter.isPresent()) {
      last.add(entry(arbiter.get()));
    }
    Optional<Class<?>> result =
        Stream.concat(Stream.of(type), objects.keySet().stream())
            .filter(each -> JcstressTest.annotation(each, "Result") != null)
            .findFirst();
    require(!threads.isEmpty() && result.isPresent(), "an @Actor and a @Result");
    last.add(Program.Entry.spelling(instance(result.get())));
    threads.add(Program.ThreadBody.named(arbiter.map(Method::getName).orElse("result"), last));
    return new Program(threads, true);
  }

  private void require(boolean condition, String what) throws InstantiationException {
    if (!condition) {
      throw new InstantiationException(test.name() + " needs " + what);
    }
  }

  private Program.Entry entry(Method method) throws ReflectiveOperationException {
    List<Object> arguments = new ArrayList<>();
    if (!java.lang.reflect.Modifier.isStatic(method.getModifiers())) {
      arguments.add(instance(type));
    }
    for (Class<?> parameter : method.getParameterTypes()) {
      arguments.add(instance(parameter));
    }
    return new Program.Entry(method, arguments);
  }

  private Object instance(Class<?> wanted) throws ReflectiveOperationException {
    Object instance = objects.get(wanted);
    if (instance == null) {
      Constructor<?> constructor = wanted.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = setUp.construct(constructor);
      objects.put(wanted, instance);
    }
    return instance;
  }
}
