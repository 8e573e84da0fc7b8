package dev.jumpq.harness.subject;

import dev.jumpq.explorer.bytecode.ClassFiles;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells a queue that is built on {@code sun.misc.Unsafe} from one that only touches it to load. */
public final class UnsafeUse {
  static final String UNSAFE = "sun.misc.Unsafe";

  private record Callee(String owner, String name) {}

  private final Subject subject;
  private final Map<String, List<ClassNode>> hierarchies = new HashMap<>();

  private UnsafeUse(Subject subject) {
    this.subject = subject;
  }

  /** Whether calls lead from {@code offer} or {@code poll} to it, class initialisers aside. */
  public static boolean isBuiltOnUnsafe(Subject subject) {
    return new UnsafeUse(subject).search();
  }

  private boolean search() {
    String queue = Type.getInternalName(subject.type());
    Deque<Callee> open =
        new ArrayDeque<>(List.of(new Callee(queue, "offer"), new Callee(queue, "poll")));
    Set<Callee> seen = new HashSet<>();
    while (!open.isEmpty()) {
      Callee callee = open.remove();
      if (callee.owner().equals(UNSAFE.replace('.', '/'))) {
        return true;
      } else if (seen.add(callee)) {
        // The queue's own class may override what a superclass calls.
        boolean inherited = hierarchy(queue).stream().anyMatch(c -> c.name.equals(callee.owner()));
        hierarchy(inherited ? queue : callee.owner()).stream()
            .flatMap(type -> type.methods.stream())
            .filter(method -> method.name.equals(callee.name()))
            .forEach(method -> open.addAll(callees(method)));
      }
    }
    return false;
  }

  private static List<Callee> callees(MethodNode method) {
    List<Callee> callees = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        callees.add(new Callee(call.owner, call.name));
      }
    }
    return callees;
  }

  /** The class and its superclasses, as far as they are on the subject's class path. */
  private List<ClassNode> hierarchy(String name) {
    return hierarchies.computeIfAbsent(name, this::read);
  }

  private List<ClassNode> read(String name) {
    if (name.startsWith("java/") || name.startsWith("jdk/")) {
      return List.of();
    }
    URL file = subject.loader().getResource(name + ".class");
    if (file == null) {
      return List.of();
    }
    ClassNode type = ClassFiles.parse(file);
    return Stream.concat(Stream.of(type), read(type.superName).stream()).toList();
  }
}
