package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.bytecode.PerClass;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a class's fields. An object's slots are its fields, the superclass's first, or its
 * elements. The layout itself stands for the object that holds the class's static fields.
 */
final class ClassLayout {
  private static final ClassValue<ClassLayout> CACHE = new PerClass<>(ClassLayout::new);

  /** A field, its slot, and its offset on the real JVM. */
  record Slot(
      Class<?> owner,
      String name,
      Class<?> type,
      ValueType kind,
      int modifiers,
      int index,
      long offset) {
    boolean isFinal() {
      return Modifier.isFinal(modifiers);
    }
  }

  final Class<?> type;
  final List<Slot> fields = new ArrayList<>();
  final List<Slot> statics = new ArrayList<>();
  final boolean declaresFinals;

  /** For an array: its elements' kind and place. Otherwise {@link ValueType#VOID} and zeros. */
  final ValueType element;

  final long base;
  final int scale;

  private ClassLayout(Class<?> type) {
    this.type = type;
    if (type.getSuperclass() != null) {
      fields.addAll(of(type.getSuperclass()).fields);
    }
    for (Field field : Jvm.fields(type)) {
      List<Slot> slots = Modifier.isStatic(field.getModifiers()) ? statics : fields;
      slots.add(
          new Slot(
              type,
              field.getName(),
              field.getType(),
              ValueType.of(field.getType()),
              field.getModifiers(),
              slots.size(),
              Jvm.offset(field)));
    }
    declaresFinals = fields.stream().anyMatch(slot -> slot.owner == type && slot.isFinal());
    element = type.isArray() ? ValueType.of(type.getComponentType()) : ValueType.VOID;
    base = type.isArray() ? Jvm.arrayBase(type) : 0;
    scale = type.isArray() ? Jvm.arrayScale(type) : 0;
  }

  static ClassLayout of(Class<?> type) {
    return CACHE.get(type);
  }

  Slot field(String name) {
    Slot slot = find(name);
    if (slot == null) {
      throw new Unsupported("missing field " + type.getName() + "." + name);
    }
    return slot;
  }

  /** Searches in the JVM's order: this class, its interfaces, its superclass. */
  private @Nullable Slot find(String name) {
    for (List<Slot> slots : List.of(fields, statics)) {
      for (Slot slot : slots) {
        if (slot.owner == type && slot.name.equals(name)) {
          return slot;
        }
      }
    }
    for (Class<?> implemented : type.getInterfaces()) {
      Slot slot = of(implemented).find(name);
      if (slot != null) {
        return slot;
      }
    }
    return type.getSuperclass() == null ? null : of(type.getSuperclass()).find(name);
  }

  static Slot at(List<Slot> slots, long offset) {
    for (Slot slot : slots) {
      if (slot.offset == offset) {
        return slot;
      }
    }
    throw new Unsupported("an Unsafe access at offset " + offset + ", where no field starts");
  }
}
