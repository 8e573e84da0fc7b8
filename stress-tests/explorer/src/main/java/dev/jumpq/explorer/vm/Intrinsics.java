package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.AccessMethod;
import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.History;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import java.lang.ref.Reference;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.ToLongBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** The table of methods whose bytecode the explorer does not run. */
final class Intrinsics {
  static final String PRIMITIVES = Type.getInternalName(Primitives.class) + ".";

  /** By owner and name, followed by the parameter descriptors where overloads differ. */
  private static final Map<String, Intrinsic> TABLE = new HashMap<>();

  static {
    addModels(Models.class);
    ignore(
        "java/lang/Thread.onSpinWait",
        "java/lang/Thread.yield",
        "java/lang/System.gc",
        "java/lang/ref/Reference.reachabilityFence");
    addRefused();
    Printing.addAll();
    RawModels.addAll();
    ReflectionIntrinsics.addAll();
    HandleCalls.addAll();
    Logging.addAll();
    Resources.addAll();
    StackWalks.addAll();
    addModels(NativeModels.class);
    addObjects();
    addReferences();
    ThreadIntrinsics.addAll();
    addPrimitives();
    addFences();
  }

  private Intrinsics() {}

  static @Nullable Intrinsic of(Class<?> owner, MethodNode method) {
    String name = Type.getInternalName(owner) + "." + method.name;
    Intrinsic listed = TABLE.get(name + method.desc.substring(0, method.desc.indexOf(')') + 1));
    if (listed == null) {
      listed = TABLE.get(name);
    }
    if (listed == null
        && owner.getSimpleName().equals("Unsafe")
        && owner.getClassLoader() == null) {
      listed = Handles.unsafe(method);
    }
    return listed != null ? listed : Natives.of(owner, method);
  }

  static void add(String name, Intrinsic intrinsic) {
    TABLE.put(name, intrinsic);
  }

  static void action(String name, BiConsumer<Interpreter, long[]> body) {
    TABLE.put(
        name,
        (thread, arguments) -> {
          body.accept(thread, arguments);
          return true;
        });
  }

  static void function(String name, ValueType result, ToLongBiFunction<Interpreter, long[]> body) {
    action(
        name, (thread, args) -> thread.state.frame().push(body.applyAsLong(thread, args), result));
  }

  static void condition(String name, BiPredicate<Interpreter, long[]> holds) {
    function(name, ValueType.BOOLEAN, (thread, args) -> holds.test(thread, args) ? 1 : 0);
  }

  static void ignore(String... names) {
    Stream.of(names).forEach(name -> action(name, (thread, args) -> {}));
  }

  /** A model that is not overloaded. */
  static Intrinsic.Replacement model(Class<?> owner, String name) {
    return new Intrinsic.Replacement(
        Stream.of(owner.getDeclaredMethods())
            .filter(method -> method.getName().equals(name))
            .findFirst()
            .orElseThrow());
  }

  static void addModels(Class<?> models) {
    for (Method model : models.getDeclaredMethods()) {
      Models.Replaces replaces = model.getAnnotation(Models.Replaces.class);
      for (String name : replaces == null ? new String[0] : replaces.value()) {
        add(name, new Intrinsic.Replacement(model));
      }
    }
  }

  private static void addRefused() {
    // Methods that run on the real JVM read these, and would miss an actor's change.
    for (String name : List.of("setProperty", "clearProperty", "setProperties", "getProperties")) {
      refuse("java/lang/System." + name, "System." + name);
    }
    refuse("java/util/Locale.setDefault", "Locale.setDefault");
    refuse("java/util/TimeZone.setDefault", "TimeZone.setDefault");
  }

  private static void refuse(String name, String what) {
    action(
        name,
        (thread, args) -> {
          throw new Unsupported(what);
        });
  }

  private static void addReferences() {
    for (String name : List.of("Reference.get", "Reference.refersTo", "ReferenceQueue.poll")) {
      add(
          "java/lang/ref/" + name,
          (thread, args) -> {
            noteCollector(thread);
            return false;
          });
    }
    for (String name : List.of("Reference.clear0", "PhantomReference.clear0")) {
      action(
          "java/lang/ref/" + name,
          (thread, args) -> thread.memory.write(referent(args[0]), Mode.PLAIN, Ref.NULL));
    }
    action(
        PRIMITIVES + "referent",
        (thread, args) -> thread.memory.read(referent(args[0]), Mode.PLAIN));
  }

  private static Memory.Target referent(long reference) {
    int slot = ClassLayout.of(Reference.class).field("referent").index();
    return new Memory.Target(reference, slot, ValueType.REFERENCE);
  }

  /** The JDK's caches and thread locals hide from their callers what the collector does. */
  private static void noteCollector(Interpreter thread) {
    Activation reader = thread.state.frame();
    while (reader.caller != null && reader.code.owner.getPackageName().equals("java.lang.ref")) {
      reader = reader.caller;
    }
    Class<?> owner = reader.code.owner;
    if (owner.getClassLoader() != null || owner.getNestHost() == WeakHashMap.class) {
      thread.limit(Limit.Cause.COLLECTOR, "no collector clears a weak or soft reference");
    }
  }

  private static void addObjects() {
    function(
        "java/lang/Object.getClass",
        ValueType.REFERENCE,
        (thread, args) -> thread.heap.adopt(thread.heap.get(args[0]).type));
    function("java/lang/String.intern", ValueType.REFERENCE, Natives::intern);
    function(
        "java/lang/NullPointerException.getExtendedNPEMessage",
        ValueType.REFERENCE,
        Intrinsics::extendedMessage);
    function(
        "java/lang/invoke/MethodHandles.lookup()",
        ValueType.REFERENCE,
        (thread, args) -> thread.memory.allocateValue(Jvm.lookup(caller(thread.state.frame()))));
    function(
        "jdk/internal/reflect/Reflection.getCallerClass",
        ValueType.REFERENCE,
        (thread, args) -> thread.heap.adopt(caller(thread.state.frame().caller)));
    action(
        "dev/jumpq/explorer/model/Calls.begin",
        (thread, args) -> mark(thread, Op.Type.CALL, args[0]));
    action(
        "dev/jumpq/explorer/model/Calls.end",
        (thread, args) -> mark(thread, Op.Type.RETURN, args[0]));
    function("dev/jumpq/explorer/model/Calls.append", ValueType.REFERENCE, Intrinsics::append);
  }

  /** HotSpot's account of what was null is optional, and only a real exception has one. */
  private static long extendedMessage(Interpreter thread, long[] args) {
    Object real = thread.heap.get(args[0]).host;
    Method account = Jvm.method(NullPointerException.class, "getExtendedNPEMessage");
    Object text = real == null ? null : Jvm.invoke(account, real);
    return text == null ? Ref.NULL : thread.memory.allocateValue(text);
  }

  /** The class of a frame that calls a method which asks who calls it. */
  static Class<?> caller(@Nullable Activation frame) {
    if (frame == null || (frame.code.hidden && !frame.code.owner.isHidden())) {
      throw new Unsupported("a caller-sensitive method that a handle or reflection calls");
    }
    return frame.code.owner;
  }

  static Class<?> type(Interpreter thread, long ref) {
    return (Class<?>) thread.heap.host(ref);
  }

  private static void mark(Interpreter thread, Op.Type type, long ref) {
    Instance object = showToJudge(thread, ref);
    thread.memory.pause(type, object == null ? Ref.NULL : object.ref(), "", ValueType.VOID);
  }

  /** Equal strings and boxes, or the same other objects, make one sequence in all threads. */
  private static long append(Interpreter thread, long[] args) {
    History.Sequence first = (History.Sequence) thread.heap.host(args[0]);
    Instance last = showToJudge(thread, args[1]);
    Object real = thread.machine.export(args[1]);
    Object name = last != null && Heap.isValue(last.type) ? real : last;
    Instance sequence =
        thread.heap.sharedValue(Arrays.asList(first, name), () -> Calls.append(first, real));
    thread.state.keep(sequence);
    return sequence.ref();
  }

  private static @Nullable Instance showToJudge(Interpreter thread, long ref) {
    Instance object = ref == Ref.NULL ? null : thread.heap.get(ref);
    if (object != null && object.host == null) {
      thread.state.heap.pin(object);
    } else if (object != null) {
      thread.heap.noteRead(object);
    }
    return object;
  }

  private static void addPrimitives() {
    function(PRIMITIVES + "slots", ValueType.INT, (thread, args) -> thread.heap.get(args[0]).size);
    action(
        PRIMITIVES + "load",
        (thread, args) -> {
          Instance object = thread.heap.get(args[0]);
          if (!object.type.isArray() && object.fields().get((int) args[1]).isFinal()) {
            thread.invoke(Glue.bitsOf(object.fields().get((int) args[1])), args[0]);
            return;
          }
          Memory.Target target = slot(thread, args);
          ValueType bits =
              target.kind() == ValueType.REFERENCE ? ValueType.REFERENCE : ValueType.LONG;
          thread.memory.access(target, Memory.Action.read(Mode.PLAIN), 0, 0, Delivery.bits(bits));
        });
    action(
        PRIMITIVES + "store",
        (thread, args) -> {
          if (thread.heap.get(args[0]).type.isArray()) {
            thread.memory.checkStore(args[0], args[2]);
          }
          thread.memory.write(slot(thread, args), Mode.PLAIN, args[2]);
        });
    action(
        PRIMITIVES + "allocateLike",
        (thread, args) -> {
          Instance like = thread.heap.get(args[0]);
          Memory memory = thread.memory;
          memory.pushAllocated(
              like.type.isArray()
                  ? memory.allocateArray(like.type, like.size)
                  : memory.allocate(like.type));
        });
    action(
        PRIMITIVES + "freeze",
        (thread, args) -> thread.memory.freeze(args[0], thread.state.frame().path()));
    function(
        PRIMITIVES + "specimen",
        ValueType.REFERENCE,
        (thread, args) ->
            thread.heap.adopt(Lambda.of(thread.state.frame().code.owner).specimens().get(0)));
    action(
        PRIMITIVES + "assumeCast",
        (thread, args) -> {
          if (args[0] != Ref.NULL && !thread.memory.isInstance(args[0], type(thread, args[1]))) {
            throw new Unsupported("an argument that only some of a class's like lambdas accept");
          }
        });
    function(
        PRIMITIVES + "anyNumber",
        ValueType.LONG,
        (thread, args) -> thread.heap.symbols.drawn(args[0], (String) thread.heap.host(args[1])));
    action(
        PRIMITIVES + "noteBootstrap",
        (thread, args) ->
            thread.limit(
                Limit.Cause.SET_UP, "a library's bootstrap method ran on the real JVM, unseen"));
    function(
        PRIMITIVES + "newString",
        ValueType.REFERENCE,
        (thread, args) -> {
          Instance text = thread.heap.get(args[0]);
          long copy = thread.memory.allocateValue(new String((String) text.host));
          if (text.holdsUnreadTime) {
            thread.heap.get(copy).holdsUnreadTime = true;
          }
          return copy;
        });
    action(
        PRIMITIVES + "failsSpuriously",
        (thread, args) -> thread.memory.pauseForSpuriousReturn("weak CAS fails spuriously"));
  }

  private static Memory.Target slot(Interpreter thread, long[] args) {
    return new Memory.Target(
        args[0], (int) args[1], thread.heap.get(args[0]).kindOf((int) args[1]));
  }

  private static void addFences() {
    for (String owner :
        List.of("java/lang/invoke/VarHandle.", "sun/misc/Unsafe.", "jdk/internal/misc/Unsafe.")) {
      AccessMethod.FENCES.forEach(
          (name, mode) -> action(owner + name, (thread, args) -> thread.memory.fence(mode)));
    }
  }
}
