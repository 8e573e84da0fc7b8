package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.ClassFiles;
import dev.jumpq.explorer.bytecode.PerClass;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A class's methods, parsed once for all explorations, and the JVM's rules for finding one. */
final class Methods {
  private static final ClassValue<Methods> CACHE = new PerClass<>(Methods::new);

  /** The JDK's code behind handles and buffers. Its accesses are listed at their callers. */
  private static final List<String> ACCESSORS =
      List.of(
          "java.lang.invoke.VarHandleByteArrayAs",
          "java.lang.invoke.VarHandleSegmentAs",
          "jdk.internal.misc.ScopedMemoryAccess");

  private final Class<?> type;
  private ClassNode parsed = new ClassNode();
  private final Map<String, MethodNode> declared = new HashMap<>();
  private final Set<String> withoutCode = new HashSet<>();
  private final Map<String, Code> prepared = new ConcurrentHashMap<>();
  private final Map<Code, Code> overrides = new ConcurrentHashMap<>();
  private final @Nullable Lambda lambda;

  private Methods(Class<?> type) {
    this.type = type;
    lambda = type.isHidden() ? Lambda.of(type) : null;
    if (lambda == null && !type.isArray()) {
      String name = Type.getInternalName(type) + ".class";
      InputStream file =
          Proxy.isProxyClass(type)
              ? new ByteArrayInputStream(Jvm.proxyClassFile(type))
              : type.getResourceAsStream("/" + name);
      if (file == null) {
        // What such a class inherits can still be run.
        Stream.of(type.getDeclaredMethods())
            .forEach(
                method -> withoutCode.add(method.getName() + Type.getMethodDescriptor(method)));
        Stream.of(type.getDeclaredConstructors())
            .forEach(maker -> withoutCode.add("<init>" + Type.getConstructorDescriptor(maker)));
        return;
      }
      try {
        parsed = ClassFiles.parse(name, () -> file);
      } catch (IllegalArgumentException e) {
        throw new Unsupported("the class file of " + type.getName(), e);
      }
      parsed.methods.forEach(method -> declared.put(method.name + method.desc, method));
    }
  }

  static Methods of(Class<?> type) {
    return CACHE.get(type);
  }

  static Code of(Method method) {
    return of(method.getDeclaringClass())
        .resolve(method.getName(), Type.getMethodDescriptor(method));
  }

  List<MethodNode> all() {
    return parsed.methods;
  }

  /** The method that a call names, before any overriding. */
  Code resolve(String name, String descriptor) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Code found = of(each).declared(name, descriptor);
      if (found != null) {
        return found;
      }
    }
    Code fromObject = type.isInterface() ? of(Object.class).declared(name, descriptor) : null;
    return fromObject != null && fromObject.is(Opcodes.ACC_PUBLIC)
        ? fromObject
        : inherited(name, descriptor);
  }

  /** The method that a virtual call runs on an instance of this class. */
  Code select(Code resolved) {
    if (resolved.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) {
      return resolved;
    }
    return overrides.computeIfAbsent(resolved, this::override);
  }

  private Code override(Code resolved) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Code found = of(each).declared(resolved.method.name, resolved.method.desc);
      if (found != null && overrides(found, resolved)) {
        return found;
      }
    }
    return inherited(resolved.method.name, resolved.method.desc);
  }

  private static boolean overrides(Code lower, Code upper) {
    if (lower.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) {
      return false;
    } else if (upper.is(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
        || (lower.owner.getPackageName().equals(upper.owner.getPackageName())
            && Objects.equals(lower.owner.getClassLoader(), upper.owner.getClassLoader()))) {
      return true;
    }
    // A package-private method is also overridden through a wider one in between.
    for (Class<?> each = lower.owner.getSuperclass();
        each != null && each != upper.owner;
        each = each.getSuperclass()) {
      Code between = of(each).declared(upper.method.name, upper.method.desc);
      if (between != null && overrides(between, upper) && overrides(lower, between)) {
        return true;
      }
    }
    return false;
  }

  /** Of the most specific interface methods, the one with a body, or else any. */
  private Code inherited(String name, String descriptor) {
    List<Code> all = new ArrayList<>();
    for (Class<?> implemented : interfaces(type, new LinkedHashSet<>())) {
      Code found = of(implemented).declared(name, descriptor);
      if (found != null && !found.is(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) {
        all.add(found);
      }
    }
    List<Code> specific =
        all.stream()
            .filter(
                upper ->
                    all.stream().filter(code -> upper.owner.isAssignableFrom(code.owner)).count()
                        == 1)
            .toList();
    List<Code> bodies = specific.stream().filter(code -> !code.is(Opcodes.ACC_ABSTRACT)).toList();
    // The JVM throws a linkage error in these cases. They need classes compiled apart.
    if (specific.isEmpty() || bodies.size() > 1) {
      String problem = specific.isEmpty() ? "missing method " : "conflicting defaults for ";
      throw new Unsupported(problem + type.getName() + "." + name + descriptor);
    }
    return (bodies.isEmpty() ? specific : bodies).get(0);
  }

  private static Set<Class<?>> interfaces(@Nullable Class<?> type, Set<Class<?>> found) {
    if (type != null) {
      for (Class<?> implemented : type.getInterfaces()) {
        if (found.add(implemented)) {
          interfaces(implemented, found);
        }
      }
      interfaces(type.getSuperclass(), found);
    }
    return found;
  }

  private @Nullable Code declared(String name, String descriptor) {
    String key = name + descriptor;
    if (lambda != null) {
      return lambda.declares(name, descriptor)
          ? prepared.computeIfAbsent(key, unused -> Forwarder.of(lambda, descriptor))
          : null;
    } else if (withoutCode.contains(key)) {
      throw new Unsupported("class " + type.getName() + ", whose loader gives no class file");
    }
    MethodNode method = declared.get(key);
    return method == null ? null : prepared.computeIfAbsent(key, unused -> prepare(method));
  }

  private Code prepare(MethodNode method) {
    boolean hidden =
        type.getPackageName().equals(Models.class.getPackageName())
            || Proxy.isProxyClass(type)
            || ACCESSORS.stream().anyMatch(type.getName()::startsWith);
    String file = Objects.requireNonNullElse(parsed.sourceFile, "");
    Code code =
        WeakAtomics.covers(type, method)
            ? new WeakAtomics(type, parsed.methods, file).asSpecified(method)
            : new Code(type, method, file, hidden);
    return code.is(Opcodes.ACC_SYNCHRONIZED) && code.intrinsic == null ? Glue.locking(code) : code;
  }
}
