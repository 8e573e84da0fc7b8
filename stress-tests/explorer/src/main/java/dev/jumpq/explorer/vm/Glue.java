package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.PerClass;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Small hidden methods that adapt one call to another, so the interpreter needs no special case.
 */
final class Glue {
  private static final ClassValue<Map<List<Object>, Code>> CACHE =
      new PerClass<>(type -> new ConcurrentHashMap<>());

  /** A call whose target needs no look-up. */
  static final class Direct extends MethodInsnNode {
    final Code target;

    Direct(Code target) {
      super(
          target.is(Opcodes.ACC_STATIC) ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL,
          Type.getInternalName(target.owner),
          target.method.name,
          target.method.desc,
          false);
      this.target = target;
    }
  }

  /** A constant that is an object of the real JVM, or for a primitive kind, the value in one. */
  record Real(@Nullable Object value, ValueType kind) {}

  private Glue() {}

  static Code cached(Class<?> owner, List<Object> key, Supplier<Code> maker) {
    return CACHE.get(owner).computeIfAbsent(key, unused -> maker.get());
  }

  /** Wraps a synchronized method's body in its monitor. */
  static Code locking(Code body) {
    Assembler code =
        new Assembler(body.owner, body.method.access, body.method.name, body.method.desc);
    boolean isStatic = body.is(Opcodes.ACC_STATIC);
    Runnable monitor = isStatic ? () -> code.push(Type.getType(body.owner)) : code::loadThis;
    Label start = new Label();
    Label end = new Label();
    Label handler = new Label();
    code.visitTryCatchBlock(start, end, handler, null);
    monitor.run();
    code.monitorEnter();
    code.mark(start);
    if (!isStatic) {
      code.loadThis();
    }
    code.loadArgs();
    code.callDirect(body);
    code.mark(end);
    monitor.run();
    code.monitorExit();
    code.returnValue();
    code.mark(handler);
    monitor.run();
    code.monitorExit();
    code.throwException();
    return code.build();
  }

  /** Reads a field as its own instruction does, and returns the bits as a {@code long}. */
  static Code bitsOf(ClassLayout.Slot field) {
    return cached(
        field.owner(),
        List.of(field),
        () -> {
          Assembler code = Assembler.forStatic(field.owner(), "(Ljava/lang/Object;)J");
          code.loadArg(0);
          code.getField(Type.getType(field.owner()), field.name(), Type.getType(field.type()));
          if (field.kind().slots() == 1) {
            code.push(0);
          }
          return code.finish();
        });
  }

  /** A thread's outermost frame: calls a method with references as they are given. */
  static Code entry(Executable target) {
    Class<?> owner = target.getDeclaringClass();
    MethodType type =
        target instanceof Method method
            ? typeOf(method)
            : MethodType.methodType(owner, target.getParameterTypes());
    return adapter(owner, handleOf(target), type, type.toMethodDescriptorString());
  }

  private static Handle handleOf(Executable target) {
    return target instanceof Method method ? handleOf(method) : handleOf((Constructor<?>) target);
  }

  /** Takes a receiver and an array of arguments, as {@link Method#invoke} does. */
  static Code reflective(Executable method) {
    if (method.isVarArgs() && Modifier.isNative(method.getModifiers())) {
      throw new Unsupported("a reflective call of " + method);
    }
    return cached(
        method.getDeclaringClass(),
        List.of(method),
        () -> {
          Assembler code =
              Assembler.forStatic(
                  method.getDeclaringClass(),
                  "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
          Handle target = handleOf(method);
          code.prepare(target);
          if (target.getTag() == Opcodes.H_INVOKEVIRTUAL) {
            code.loadArg(0);
          }
          Type[] parameters = Type.getArgumentTypes(target.getDesc());
          for (int index = 0; index < parameters.length; index++) {
            code.loadArg(1);
            code.push(index);
            code.arrayLoad(Assembler.OBJECT);
            code.convert(Assembler.OBJECT, parameters[index]);
          }
          code.call(target);
          if (method instanceof Method named) {
            code.valueOf(Type.getReturnType(named));
          }
          return code.finish();
        });
  }

  /** Calls a method with a private copy of each array among its arguments. */
  static Code copyingArrays(Method method) {
    MethodType type = typeOf(method);
    return cached(
        method.getDeclaringClass(),
        List.of(method, type),
        () -> {
          Assembler code =
              Assembler.forStatic(method.getDeclaringClass(), type.toMethodDescriptorString());
          for (int index = 0; index < type.parameterCount(); index++) {
            code.loadArg(index);
            if (type.parameterType(index).isArray()) {
              Label absent = new Label();
              code.dup();
              code.ifNull(absent);
              code.callDirect(Methods.of(Jvm.method(Object.class, "clone")));
              code.mark(absent);
            }
          }
          code.callDirect(Methods.of(method));
          return code.finish();
        });
  }

  /** Does what a direct handle does, with arguments that are of its types already. */
  static Code member(Class<?> owner, Handle target) {
    return adapter(owner, target, typeOf(target), typeOf(target));
  }

  /** As {@link #member}, with each argument and any result as an {@code Object}. */
  static Code boxing(Class<?> owner, Handle target) {
    String type = typeOf(target);
    String object = Assembler.OBJECT.getDescriptor();
    String parameters = "(" + object.repeat(Type.getArgumentCount(type)) + ")";
    return adapter(owner, target, type, parameters + (type.endsWith(")V") ? "V" : object));
  }

  private static String typeOf(Handle target) {
    String owner = Type.getObjectType(target.getOwner()).getDescriptor();
    String own = target.getDesc();
    return switch (target.getTag()) {
      case Opcodes.H_GETFIELD -> "(" + owner + ")" + own;
      case Opcodes.H_GETSTATIC -> "()" + own;
      case Opcodes.H_PUTFIELD -> "(" + owner + own + ")V";
      case Opcodes.H_PUTSTATIC -> "(" + own + ")V";
      case Opcodes.H_INVOKESTATIC -> own;
      case Opcodes.H_NEWINVOKESPECIAL -> own.substring(0, own.length() - 1) + owner;
      default -> "(" + owner + own.substring(1);
    };
  }

  /** Converts the arguments and result of a {@code VarHandle} call whose types are not exact. */
  static Code varHandle(Class<?> caller, MethodInsnNode call, String exact) {
    Handle target = new Handle(Opcodes.H_INVOKEVIRTUAL, call.owner, call.name, exact, false);
    String receiver = "(L" + call.owner + ";";
    return adapter(
        caller, target, receiver + exact.substring(1), receiver + call.desc.substring(1));
  }

  static Code adapter(Class<?> owner, Handle target, MethodType type, String descriptor) {
    return adapter(owner, target, type.toMethodDescriptorString(), descriptor);
  }

  private static Code adapter(Class<?> owner, Handle target, String inner, String outer) {
    Type[] wanted = Type.getArgumentTypes(inner);
    Type[] given = Type.getArgumentTypes(outer);
    return cached(
        owner,
        List.of(target, inner, outer),
        () -> {
          Assembler code = Assembler.forStatic(owner, outer);
          code.prepare(target);
          for (int index = 0; index < given.length; index++) {
            code.loadArg(index);
            code.convert(given[index], wanted[index]);
          }
          code.call(target);
          code.convert(Type.getReturnType(inner), Type.getReturnType(outer));
          return code.finish();
        });
  }

  private static MethodType typeOf(Method method) {
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    return Modifier.isStatic(method.getModifiers())
        ? type
        : type.insertParameterTypes(0, method.getDeclaringClass());
  }

  private static Handle handleOf(Constructor<?> constructor) {
    return new Handle(
        Opcodes.H_NEWINVOKESPECIAL,
        Type.getInternalName(constructor.getDeclaringClass()),
        "<init>",
        Type.getConstructorDescriptor(constructor),
        false);
  }

  static Handle handleOf(Method method) {
    return new Handle(
        Modifier.isStatic(method.getModifiers()) ? Opcodes.H_INVOKESTATIC : Opcodes.H_INVOKEVIRTUAL,
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method),
        false);
  }
}
