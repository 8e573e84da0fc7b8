package dev.jumpq.explorer.vm;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Spells the locations and values of one counterexample, numbering objects as they appear. */
public final class Names {
  private static final int LONGEST_ARRAY = 17;

  /** A larger number is most likely a word of flags, which hexadecimal shows best. */
  private static final long LARGEST_COUNT = 1L << 47;

  private final Machine machine;
  private final Map<Instance, String> names = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  private final Map<String, Instance> fieldOwners = new HashMap<>();

  /** What the execution wrote to each object. */
  private final Map<Instance, List<Long>> written = new HashMap<>();

  public Names(Machine machine) {
    this.machine = machine;
  }

  /** Hears of a write of the execution. All come before anything is named. */
  public void noteWrite(Location location, long value) {
    written.computeIfAbsent(location.object, unused -> new ArrayList<>()).add(value);
    if (location.object.host instanceof ThreadSlots.Slot slot
        && location.slot >= 0
        && Thread.class.isAssignableFrom(machine.heap.get(value).type)) {
      names.put(machine.heap.get(value), slot.body.thread().getName());
    }
  }

  /**
   * What a location held before the actors started, with the rest of its array if that is short.
   * Empty for an object that an actor made, and for a monitor or a permit.
   */
  public Optional<String> initially(Location location) {
    Instance object = location.object;
    if (object.thread != Instance.PREBUILT || location.isInternal()) {
      return Optional.empty();
    } else if (!object.type.isArray() || object.size > LONGEST_ARRAY) {
      return Optional.of(location(location) + " = " + value(location, location.initial));
    }
    StringJoiner slots = new StringJoiner(", ", name(object) + " = [", "]");
    for (int slot = 0; slot < object.size; slot++) {
      ValueType kind = object.kindOf(slot);
      slots.add(value(kind, machine.heap.read(object, slot, kind)));
    }
    return Optional.of(slots.toString());
  }

  public String location(Location location) {
    Instance object = location.object;
    if (location.slot < 0) {
      return object.nameOf(location.slot) + " of " + name(object);
    } else if (object.type == byte[].class) {
      return bytes(location);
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

  /** A cell of several bytes is named by its first byte and its type. */
  private String bytes(Location cell) {
    String first =
        cell.object.host instanceof OffHeap.Region region
            ? machine.heap.offHeap.name(region, cell.slot)
            : name(cell.object) + "[" + cell.slot + "]";
    return cell.kind.bytes == 1
        ? first
        : first + " as " + cell.kind.name().toLowerCase(Locale.ROOT);
  }

  /** Whether another object's field already goes by this bare name. */
  private boolean uses(Instance object, String field) {
    return !fieldOwners.computeIfAbsent(field, key -> object).equals(object);
  }

  public String value(Location location, long value) {
    return value(location.kind, value);
  }

  /** An argument or a result; "" for that of a void method. */
  public String value(CallWatcher.Value value) {
    return value.type == ValueType.VOID ? "" : value(value.type, value.bits);
  }

  private String value(ValueType kind, long value) {
    if (Symbols.is(value)) {
      return machine.symbols.describe(value);
    } else if (kind == ValueType.LONG && (value > LARGEST_COUNT || value < -LARGEST_COUNT)) {
      return "0x" + Long.toHexString(value);
    }
    return kind == ValueType.REFERENCE ? reference(value) : kind.box(value).toString();
  }

  /** What an access to the model of a thread's life says, or "" if that is nothing new. */
  public Optional<String> lifeEvent(Op op) {
    Location location = op.location();
    return switch (location.slot) {
      case ThreadPrimitives.START ->
          Optional.of(op.type() == Op.Type.WRITE ? "starts " + name(location.object) : "");
      case ThreadPrimitives.JOIN ->
          Optional.of(op.type() == Op.Type.AWAIT ? "joins " + name(location.object) : "");
      case ThreadPrimitives.STARTED -> Optional.of("");
      default -> Optional.empty();
    };
  }

  public static boolean isElement(Location location) {
    return location.slot >= 0 && location.object.type.isArray();
  }

  /** Whether two references lead to one object. */
  public static boolean areSameObject(long left, long right) {
    return Ref.looksLikeOne(left) && Ref.looksLikeOne(right) && Ref.id(left) == Ref.id(right);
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
    if (ref == Ref.NULL) {
      return "null";
    }
    Instance object = machine.heap.get(ref);
    if (object.holdsUnreadTime) {
      return object.type == String.class ? "a text with a time" : "a time";
    } else if (object.host instanceof String text) {
      return '"' + text + '"';
    } else if (object.host != null && (Heap.isValue(object.type) || object.host instanceof Enum)) {
      return object.host.toString();
    }
    return name(object);
  }

  private String name(Instance object) {
    return names.computeIfAbsent(object, this::newName);
  }

  private String newName(Instance object) {
    ClassLayout.Slot field = object.foundIn;
    if (object.isOffHeap()) {
      return "memory#" + uses.merge("memory", 1, Integer::sum);
    } else if (object.host instanceof Thread thread) {
      return thread.getName();
    } else if (object.host instanceof ThreadSlots.Slot slot) {
      return slot.body.thread().getName();
    } else if (object.host instanceof ClassLayout statics) {
      return statics.type.getSimpleName();
    } else if (field != null && Modifier.isStatic(field.modifiers()) && field.isFinal()) {
      return field.name();
    }
    boolean byField = field != null && field.isFinal() && !field.name().contains("$");
    String content = byField ? "" : content(object);
    String stem = field != null && byField ? field.name() : typeName(object.type) + content;
    int number = uses.merge(stem, 1, Integer::sum);
    return (byField || !content.isEmpty()) && number == 1 ? stem : stem + "#" + number;
  }

  /** Such as "(3)" for an object that only carries one number, which is its best name; else "". */
  private String content(Instance object) {
    if (object.type.isArray() || object.size != 1 || object.type.getClassLoader() == null) {
      return "";
    }
    ValueType kind = object.kindOf(0);
    List<Long> writes = written.getOrDefault(object, List.of());
    boolean prebuilt = object.thread == Instance.PREBUILT;
    if (kind == ValueType.REFERENCE || writes.size() != (prebuilt ? 0 : 1)) {
      return "";
    }
    return "(" + value(kind, prebuilt ? machine.heap.read(object, 0, kind) : writes.get(0)) + ")";
  }

  private static String typeName(Class<?> type) {
    if (type.isArray()) {
      return "array";
    }
    return type.isHidden() || type.isAnonymousClass() ? "object" : type.getSimpleName();
  }
}
