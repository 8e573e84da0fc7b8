package dev.jumpq.harness.contract;

import dev.jumpq.explorer.bytecode.PerClass;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows strong references as a collector would, but gives the same answer in every run. */
final class ObjectGraph {
  /** Opens the classes of the JDK's queues, and those that other queues are built of. */
  static final List<String> JVM_FLAGS =
      Stream.of("util", "util.concurrent", "util.concurrent.atomic", "util.concurrent.locks")
          .map(name -> "--add-opens=java.base/java." + name + "=ALL-UNNAMED")
          .toList();

  private static final ClassValue<List<Field>> FIELDS = new PerClass<>(ObjectGraph::findFields);

  private ObjectGraph() {}

  private static List<Field> findFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    // The rest of the JDK, such as a class or a lock's thread, leads out of the queue.
    for (Class<?> each = type; each != null && isPartOfQueues(each); each = each.getSuperclass()) {
      fields.addAll(Arrays.asList(each.getDeclaredFields()));
    }
    fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }

  private static boolean isPartOfQueues(Class<?> type) {
    return (!type.getModule().isNamed() && !Thread.class.isAssignableFrom(type))
        || type.getPackageName().matches("java\\.util(\\.concurrent.*)?");
  }

  /** The instance fields of a class and its superclasses, made accessible. */
  static List<Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  /** The roots and all that they keep alive, each once, in an order that the fields decide. */
  static List<Object> reachableFrom(Collection<?> roots) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.addAll(roots);
    List<Object> reached = new ArrayList<>(roots);
    for (int at = 0; at < reached.size(); at++) {
      for (Object next : referents(reached.get(at))) {
        if (next != null && seen.add(next)) {
          reached.add(next);
        }
      }
    }
    return reached;
  }

  private static @Nullable Object[] referents(Object object) {
    if (object instanceof Object[] array) {
      return array;
    }
    return fields(object.getClass()).stream()
        .filter(field -> !field.getType().isPrimitive())
        .map(field -> read(field, object))
        .toArray();
  }

  static @Nullable Object read(Field field, Object object) {
    try {
      return field.get(object);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
