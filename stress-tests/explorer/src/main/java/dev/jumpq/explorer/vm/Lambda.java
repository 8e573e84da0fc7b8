package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.PerClass;
import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A lambda's hidden class, which has no class file, and the expressions that it may stand for.
 *
 * <p>The JVM spins such a class from its expression alone. So the explorer has it link each of the
 * maker's expressions once more, and keeps those whose specimen has the same members and constants.
 * The true expression is always among them. {@link Forwarder} runs only what they all agree on.
 */
record Lambda(Class<?> type, Class<?> maker, List<InvokeDynamicInsnNode> expressions) {
  static final String FACTORY = "java/lang/invoke/LambdaMetafactory";
  private static final String INFIX = "$$Lambda";

  private static final ClassValue<Map<InvokeDynamicInsnNode, Object>> SPECIMENS =
      new PerClass<>(maker -> new ConcurrentHashMap<>());

  private static final ClassValue<Lambda> CACHE = new PerClass<>(Lambda::identify);

  static Lambda of(Class<?> hidden) {
    return CACHE.get(hidden);
  }

  private static Lambda identify(Class<?> hidden) {
    int infix = hidden.getName().lastIndexOf(INFIX);
    if (infix < 0) {
      throw new Unsupported("the hidden class " + hidden.getName());
    }
    Class<?> maker = Jvm.load(hidden.getName().substring(0, infix), hidden.getClassLoader());
    for (Map.Entry<InvokeDynamicInsnNode, Object> linked : SPECIMENS.get(maker).entrySet()) {
      if (linked.getValue().getClass() == hidden) {
        return new Lambda(hidden, maker, List.of(linked.getKey()));
      }
    }
    List<String> constants = constants(hidden, maker);
    List<InvokeDynamicInsnNode> matching = new ArrayList<>();
    for (MethodNode method : Methods.of(maker).all()) {
      // An iterator would fill a cache in the list, which explorations share.
      for (AbstractInsnNode node = method.instructions.getFirst();
          node != null;
          node = node.getNext()) {
        if (node instanceof InvokeDynamicInsnNode call
            && call.bsm.getOwner().equals(FACTORY)
            && mayMatch(call, hidden, constants)) {
          Class<?> specimen = specimen(maker, call).getClass();
          if (constants(specimen, maker).equals(constants)
              && members(specimen).equals(members(hidden))) {
            matching.add(call);
          }
        }
      }
    }
    if (matching.isEmpty()) {
      throw new Unsupported("a lambda that no expression in " + maker.getName() + " makes");
    }
    return new Lambda(hidden, maker, List.copyOf(matching));
  }

  /** A quick test that spares most expressions the linking. */
  private static boolean mayMatch(
      InvokeDynamicInsnNode call, Class<?> hidden, List<String> constants) {
    Handle target = (Handle) call.bsmArgs[1];
    return constants.contains(Type.getReturnType(call.desc).getInternalName())
        && Type.getArgumentCount(call.desc) == ClassLayout.of(hidden).fields.size()
        && (Jvm.read(hidden, "classData") != null
            || constants.containsAll(List.of(target.getName(), target.getDesc())));
  }

  /** The constant pool, but for the class's own name, which differs for each linking. */
  private static List<String> constants(Class<?> hidden, Class<?> maker) {
    String own = Type.getInternalName(maker) + INFIX;
    return Jvm.constants(hidden).stream().map(text -> text.startsWith(own) ? own : text).toList();
  }

  private static List<Object> members(Class<?> hidden) {
    Set<String> methods =
        Stream.of(hidden.getDeclaredMethods())
            .map(method -> method.getName() + Type.getMethodDescriptor(method))
            .collect(Collectors.toSet());
    // A target that the class itself may not call is kept in a handle.
    String target =
        Jvm.read(hidden, "classData") instanceof MethodHandle handle
            ? Jvm.TRUSTED.revealDirect(handle) + " as " + handle.type()
            : "";
    List<?> captured = ClassLayout.of(hidden).fields.stream().map(ClassLayout.Slot::type).toList();
    return List.of(List.of(hidden.getInterfaces()), methods, captured, target);
  }

  /** The explorer's own instance of an expression, with zeros for what it captures. */
  static Object specimen(Class<?> maker, InvokeDynamicInsnNode expression) {
    return SPECIMENS.get(maker).computeIfAbsent(expression, unused -> link(maker, expression));
  }

  /** One for each of the expressions. */
  List<Object> specimens() {
    return expressions.stream().map(expression -> specimen(maker, expression)).toList();
  }

  private static Object link(Class<?> maker, InvokeDynamicInsnNode call) {
    try {
      List<Object> constants = new ArrayList<>();
      for (Object constant : call.bsmArgs) {
        constants.add(Jvm.constant(maker, constant));
      }
      if (call.bsm.getName().equals("metafactory")) {
        constants.add(0);
      }
      MethodHandles.Lookup lookup = Jvm.lookup(maker);
      MethodType type = Jvm.methodType(maker, call.desc);
      CallSite site =
          LambdaMetafactory.altMetafactory(lookup, call.name, type, constants.toArray());
      List<@Nullable Object> zeros = new ArrayList<>();
      type.parameterList().forEach(each -> zeros.add(Array.get(Array.newInstance(each, 1), 0)));
      return site.getTarget().invokeWithArguments(zeros);
    } catch (Throwable e) {
      throw new Unsupported("a lambda that does not link", e);
    }
  }

  /** Whether this is the interface's method, or one of its bridges. */
  boolean declares(String name, String descriptor) {
    return name.equals(expressions.get(0).name)
        && Stream.of(type.getDeclaredMethods())
            .filter(method -> method.getName().equals(name))
            .anyMatch(method -> Type.getMethodDescriptor(method).equals(descriptor));
  }

  static String capture(int index) {
    return "arg$" + (index + 1);
  }
}
