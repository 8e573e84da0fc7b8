package dev.jumpq.explorer.vm;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names the objects and locations of one exploration, and reads their first values. */
final class Heap {
  private static final Set<Class<?>> VALUES =
      Set.of(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  private record Freeze(Instance object, Class<?> owner) {}

  private record Name(int thread, int serial, Class<?> type, int size, @Nullable Object value) {}

  final SetUp setUp;
  final Symbols symbols;
  final Chains chains = new Chains();
  private final List<Instance> objects = new ArrayList<>(List.of(Location.NONE.object));
  private final IdentityHashMap<Object, Instance> prebuilt = new IdentityHashMap<>();
  private final Map<Name, Instance> allocated = new HashMap<>();
  private final Map<Long, Location> locations = new HashMap<>();
  private final Map<Freeze, Integer> freezes = new HashMap<>();

  private final LambdaIdentities lambdas;

  Heap(SetUp setUp, Limits limits) {
    this.setUp = setUp;
    symbols = setUp.symbols;
    lambdas = new LambdaIdentities(limits);
  }

  /** Strings and boxes, which the real JVM can compute with. */
  static boolean isValue(Class<?> type) {
    return VALUES.contains(type);
  }

  /** The object behind a reference; raises {@link NullPointerException} for null. */
  Instance get(long ref) {
    if (ref == Ref.NULL) {
      throw new Raised(new NullPointerException());
    }
    return objects.get(Ref.id(ref));
  }

  /** The real object behind a reference that the explorer can use only if it is real. */
  Object host(long ref) {
    Instance object = get(ref);
    if (object.host == null) {
      throw new Unsupported("a " + object.type.getName() + " made by an actor");
    }
    return object.host;
  }

  long adopt(@Nullable Object host) {
    if (host == null) {
      return Ref.NULL;
    }
    Object identity = lambdas.of(host);
    Instance object = prebuilt.get(identity);
    if (object == null) {
      Class<?> type = host.getClass();
      int size = type.isArray() ? Array.getLength(host) : ClassLayout.of(type).fields.size();
      object = add(type, size, Instance.PREBUILT, 0, host);
      prebuilt.put(identity, object);
    }
    return object.ref();
  }

  /** Numbers, from 1, the freeze of the final fields that one class declares in an object. */
  int freeze(Instance object, Class<?> owner) {
    return freezes.computeIfAbsent(new Freeze(object, owner), added -> freezes.size() + 1);
  }

  long statics(Class<?> type) {
    return adopt(ClassLayout.of(type));
  }

  Instance name(int thread, int serial, Class<?> type, int size, @Nullable Object value) {
    return allocated.computeIfAbsent(
        new Name(thread, serial, type, size, value),
        name -> add(type, size, thread, serial, value));
  }

  private Instance add(Class<?> type, int size, int thread, int serial, @Nullable Object host) {
    if (objects.size() == Ref.LIMIT) {
      throw new Unsupported("more than " + Ref.LIMIT + " distinct objects");
    }
    Instance object = new Instance(objects.size(), type, size, thread, serial, host);
    objects.add(object);
    return object;
  }

  Location location(Instance object, int slot, ValueType kind) {
    if (object.type == byte[].class && slot >= 0) {
      if (object.width != ValueType.VOID && object.width != kind) {
        throw new Unsupported("accesses of different widths to one shared byte array");
      }
      object.width = kind;
    }
    long key = (long) object.id * 0x1_0001_0001L + slot;
    Location location = locations.get(key);
    if (location == null) {
      long initial = slot < 0 || object.host == null ? 0 : read(object, slot, kind);
      location = new Location(locations.size() + 1, object, slot, kind, initial, symbols);
      locations.put(key, location);
    }
    return location;
  }

  /** What the real objects now hold at each location that the search has used. */
  Map<Location, Long> snapshot() {
    Map<Location, Long> values = new HashMap<>();
    for (Location location : locations.values()) {
      if (location.slot >= 0 && location.object.thread == Instance.PREBUILT) {
        values.put(location, read(location.object, location.slot, location.kind));
      }
    }
    return values;
  }

  /** What the real object holds, or what the set-up has put in its place. */
  long read(Instance object, int slot, ValueType kind) {
    Object host = host(object.ref());
    Long replaced = setUp.replacement(host, slot);
    if (replaced != null) {
      return replaced;
    }
    if (object.type.isArray()) {
      ClassLayout layout = ClassLayout.of(object.type);
      return value(Jvm.read(host, layout.base + (long) slot * layout.scale, kind), kind);
    }
    ClassLayout.Slot field = object.fields().get(slot);
    Object holder = host instanceof ClassLayout statics ? statics.type : host;
    long value = value(Jvm.read(holder, field.offset(), kind), kind);
    if (kind == ValueType.REFERENCE && value != Ref.NULL) {
      Instance found = get(value);
      found.immutable |= host instanceof String;
      if (found.foundIn == null || (host instanceof ClassLayout && field.isFinal())) {
        found.foundIn = field;
      }
    }
    return value;
  }

  long value(@Nullable Object real, ValueType kind) {
    return kind == ValueType.REFERENCE || real == null
        ? adopt(real)
        : Symbols.plain(ValueType.unbox(real));
  }
}
