package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What happened on the real JVM before the actors, and what the search uses in place of the values
 * that the JVM chose there. It lasts through every start of one exploration.
 */
public final class SetUp {
  static final String RANDOM = "a random number";
  static final String IDENTITY_HASH = "an identity hash";
  static final List<String> GENERATOR_FIELDS =
      List.of("threadLocalRandomProbe", "threadLocalRandomSeed", "threadLocalRandomSecondarySeed");
  private static final Class<?> UNSAFE = Jvm.load("jdk.internal.misc.Unsafe", null);
  private static final Method GET_UNSAFE = Jvm.method(UNSAFE, "getUnsafe");
  private static final Method UNINITIALIZED =
      Jvm.method(UNSAFE, "shouldBeInitialized", Class.class);

  final Symbols symbols = new Symbols();
  final Limits limits = new Limits();
  final Cells cells = new Cells();
  final ThreadSlots threadSlots = new ThreadSlots();

  // One object for each stack, so that running a step again gives the same state.
  final Map<Path, Path> stackTraces = new ConcurrentHashMap<>();
  final Map<Path, StackTraceElement[]> stackElements = new ConcurrentHashMap<>();

  /** The threads that have come to an acquire fence in any start. */
  final Set<Integer> fencingThreads = ConcurrentHashMap.newKeySet();

  /** A bit for each. */
  private final AtomicInteger refinements = new AtomicInteger();

  /** Picks the classes that run a test or word its assertions, and so are never at fault. */
  Predicate<Class<?>> isFramework = type -> false;

  /** Picks the classes that are neither the framework's nor the test's own, where that is known. */
  Predicate<Class<?>> isLibrary = type -> false;

  /** That of the latest start. */
  @Nullable Heap heap;

  private final long seed;

  /** Changed only between searches, so workers read it without a lock. */
  private final IdentityHashMap<Object, Map<Integer, Long>> replacements = new IdentityHashMap<>();

  private int threads;

  public SetUp(long seed) {
    this.seed = seed;
    resetCounter("java.util.concurrent.Executors$DefaultThreadFactory", "poolNumber");
    resetCounter("java.lang.ThreadLocal", "nextHashCode");
  }

  /**
   * Whatever ran earlier in this JVM has moved such a counter, and a search must not depend on
   * that.
   */
  private void resetCounter(String owner, String name) {
    Class<?> type = Jvm.load(owner, null);
    Jvm.initialize(type);
    Object counter = Jvm.read(type, ClassLayout.of(type).field(name).offset(), ValueType.REFERENCE);
    replace(
        Objects.requireNonNull(counter),
        ClassLayout.of(AtomicInteger.class).field("value").index(),
        1);
  }

  static boolean needsInitializing(Class<?> type) {
    return Objects.equals(Jvm.invoke(UNINITIALIZED, Jvm.invoke(GET_UNSAFE), type), true);
  }

  /** Makes an object on the real JVM, and finds out which of its values the JVM chose. */
  public Object construct(Constructor<?> constructor) throws ReflectiveOperationException {
    FutureTask<Object> construction = new FutureTask<>(constructor::newInstance);
    if (Bystanders.watch(construction)) {
      limits.add(
          Limit.Cause.SET_UP, "the set-up left a thread running, which the search does not run");
    }
    try {
      Object made = construction.get();
      new Rehearsal(this, constructor).compareWith(made);
      return made;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof ReflectiveOperationException cause
          ? cause
          : new InvocationTargetException(e.getCause());
    } catch (InterruptedException e) {
      throw new IllegalStateException("a finished task does not wait", e);
    }
  }

  /** A number that depends on the seed, and on what it is for. */
  long draw(long... purpose) {
    return new SplittableRandom(seed * 0x9E37_79B9_7F4A_7C15L + Arrays.hashCode(purpose))
        .nextLong();
  }

  boolean has(Refinement refinement) {
    return (refinements.get() & refinement.bit) != 0;
  }

  /** Says whether it is new. */
  boolean add(Refinement refinement) {
    return (refinements.getAndUpdate(bits -> bits | refinement.bit) & refinement.bit) == 0;
  }

  /** A count of slots, the refinements, and each slot's parent. */
  private List<Integer> discoveries() {
    List<Integer> numbers = new ArrayList<>(List.of(threadSlots.slots.size(), refinements.get()));
    threadSlots.slots.forEach(slot -> numbers.add(slot.parent));
    return numbers;
  }

  /**
   * Takes on the {@link Program#discoveries()} that a schedule begins with, as far as it has any.
   */
  public void resume(List<Integer> schedule) {
    if (schedule.size() >= 2) {
      refinements.set(schedule.get(1));
      schedule.stream()
          .skip(2)
          .limit(Math.min(Math.max(0, schedule.get(0)), ThreadSlots.MOST_STARTED))
          .forEach(parent -> threadSlots.slots.add(new ThreadSlots.Slot(parent)));
    }
  }

  /**
   * Takes over the objects that a test framework has built. The search keeps off the memory of
   * running threads that have to do with them.
   */
  public void adopt(List<Object> objects, Predicate<Class<?>> isFramework) {
    this.isFramework = isFramework;
    isLibrary =
        type ->
            !isFramework.test(type)
                && objects.stream()
                    .noneMatch(
                        test ->
                            test.getClass().isNestmateOf(type)
                                || type.getNestHost().isInstance(test));
    Bystanders.addThreadsOf(objects, isFramework);
  }

  /**
   * A field of the program's own that has changed on the real JVM since the last search read it.
   * The JDK's caches and counters change all the time, and mean nothing to a test.
   */
  public Optional<String> changedField() {
    return (heap == null ? Map.<Location, Long>of() : heap.snapshot())
        .entrySet().stream()
            .filter(
                now ->
                    now.getValue() != now.getKey().initial && isProgramState(now.getKey().object))
            .map(now -> now.getKey().object.nameOf(now.getKey().slot))
            .sorted()
            .findFirst();
  }

  private static boolean isProgramState(Instance object) {
    Class<?> owner = object.host instanceof ClassLayout statics ? statics.type : object.type;
    return !Heap.isValue(owner)
        && (owner.getClassLoader() != null
            || (object.foundIn != null && object.foundIn.owner().getClassLoader() != null));
  }

  /** An id that no thread of another number has. */
  long threadId(long number) {
    return symbols.unique(16 * number + (draw(number, 0) & 15), "a thread id");
  }

  /** Adds the slots found so far, and gives all threads the ids and generators of this seed. */
  Program prepare(Program declared) {
    boolean slotted = !threadSlots.slots.isEmpty() || has(Refinement.ENDS);
    Program program =
        new Program(
            slotted ? threadSlots.addTo(declared, has(Refinement.ENDS)) : declared.threads(),
            declared.arbitrated() && !slotted,
            declared.lastDeclared(),
            discoveries());
    for (Program.ThreadBody body : program.threads()) {
      Thread thread = body.thread();
      if (!replacements.containsKey(thread)) {
        int index = ++threads;
        replace(thread, "tid", threadId(index));
        replace(
            thread, "threadLocalRandomProbe", symbols.unique((draw(index, 1) >>> 34) + 1, RANDOM));
        replace(thread, "threadLocalRandomSeed", symbols.drawn(draw(index, 2), RANDOM));
        replace(
            thread,
            "threadLocalRandomSecondarySeed",
            symbols.drawn((int) draw(index, 3) | 1, RANDOM));
      }
    }
    return program;
  }

  private void replace(Thread thread, String field, long value) {
    replace(thread, ClassLayout.of(Thread.class).field(field).index(), value);
  }

  void replace(Object host, int slot, long value) {
    replacements.computeIfAbsent(host, unused -> new HashMap<>()).put(slot, value);
  }

  @Nullable Long replacement(Object host, int slot) {
    return replacements.getOrDefault(host, Map.of()).get(slot);
  }
}
