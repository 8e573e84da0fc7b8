package dev.jumpq.explorer.vm;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** Spells the locations and values of one counterexample, numbering objects as they appear. */
public final class Names {
  private final Machine machine;
  private final Map<Instance, String> names = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  public Names(Machine machine) {
    this.machine = machine;
  }

  public String location(Location location) {
    synchronized (machine) {
      Instance object = location.object;
      if (location.slot < 0) {
        return object.nameOf(location.slot) + " of " + name(object);
      } else if (object.type.isArray()) {
        return name(object) + "[" + location.slot + "]";
      }
      String field = object.nameOf(location.slot);
      if (object.thread != Instance.PREBUILT) {
        return name(object) + "." + field;
      }
      // An atomic's "value" says little; the field that holds the atomic says more.
      boolean library = object.type.getClassLoader() == null;
      return library || uses(object, field) ? name(object) + "." + field : field;
    }
  }

  private final Map<String, Instance> fieldOwners = new HashMap<>();

  /** Whether another object's field already goes by this bare name. */
  private boolean uses(Instance object, String field) {
    return !fieldOwners.computeIfAbsent(field, key -> object).equals(object);
  }

  public String value(Location location, long value) {
    return location.kind == ValueType.REFERENCE
        ? reference(value)
        : location.kind.box(value).toString();
  }

  /** A call's operation or result, in its own words if it is a real object that has some. */
  public String label(long ref) {
    Object real = machine.export(ref);
    if (real == null) {
      return "null";
    }
    String text = real.toString();
    return text.endsWith("@" + Integer.toHexString(real.hashCode())) ? reference(ref) : text;
  }

  private String reference(long ref) {
    synchronized (machine) {
      if (ref == Ref.NULL) {
        return "null";
      }
      Instance object = machine.heap.get(ref);
      if (object.host instanceof String text) {
        return '"' + text + '"';
      } else if (object.host != null
          && (Heap.isValue(object.type) || object.host instanceof Enum)) {
        return object.host.toString();
      }
      return name(object);
    }
  }

  private String name(Instance object) {
    return names.computeIfAbsent(object, this::newName);
  }

  private String newName(Instance object) {
    ClassLayout.Slot field = object.foundIn;
    if (object.host instanceof Thread thread) {
      return thread.getName();
    } else if (object.host instanceof ClassLayout statics) {
      return statics.type.getSimpleName();
    } else if (field != null && Modifier.isStatic(field.modifiers()) && field.isFinal()) {
      return field.name();
    }
    boolean byField = field != null && field.isFinal() && !field.name().contains("$");
    String stem = field != null && byField ? field.name() : typeName(object.type);
    int number = uses.merge(stem, 1, Integer::sum);
    return byField && number == 1 ? stem : stem + "#" + number;
  }

  private static String typeName(Class<?> type) {
    if (type.isArray()) {
      return "array";
    }
    return type.isHidden() || type.isAnonymousClass() ? "object" : type.getSimpleName();
  }
}
