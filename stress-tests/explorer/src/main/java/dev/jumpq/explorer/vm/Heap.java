package dev.jumpq.explorer.vm;

import java.lang.reflect.Array;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names the objects and locations of one exploration, and reads their first values. All workers use
 * it at once. Its own lock is held to add a location, and by {@link Machine#initialize}.
 */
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

  /** A key that stands for this very object, whatever its own {@code equals} says. */
  private record Identity(Object object) {
    @Override
    @SuppressWarnings("ReferenceEquality") // Identity is the question.
    public boolean equals(@Nullable Object other) {
      return other instanceof Identity that && object == that.object;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(object);
    }
  }

  final SetUp setUp;
  final Symbols symbols;
  final Chains chains = new Chains();
  final OffHeap offHeap;

  /** Whether its boxes and strings may hold {@link UnreadTimes}. */
  boolean defersTimes;

  /** The real URLs that class loaders have given for {@link Resources}. */
  final Set<Object> served =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

  private final Numbering<Object, Instance> objects =
      new Numbering<>(MadeValues.FIRST_ID, "distinct objects");
  private final MadeValues madeValues = new MadeValues();

  /** What each real object that has been met is, or stands for. */
  private final Map<Identity, Instance> adopted = new ConcurrentHashMap<>();

  private final Map<Long, Location> locations = new ConcurrentHashMap<>();
  private final Numbering<Freeze, Freeze> freezes = new Numbering<>(Ref.IDS, "freezes");
  private final Map<List<Object>, Object> madeOnce = new ConcurrentHashMap<>();

  /** The real objects that handles hold in place of an actor's. */
  private final Map<Instance, Object> standIns = new ConcurrentHashMap<>();

  private final LambdaIdentities lambdas;
  private int locationCount;

  Heap(SetUp setUp, Limits limits) {
    defersTimes = !setUp.symbols.readsSpelledTimes;
    this.setUp = setUp;
    symbols = setUp.symbols;
    offHeap = new OffHeap(this, limits);
    lambdas = new LambdaIdentities(limits);
    objects.numberOf(Location.NONE, id -> Location.NONE.object);
  }

  /** Strings and boxes, which the real JVM can compute with. */
  static boolean isValue(Class<?> type) {
    return VALUES.contains(type);
  }

  /** The object behind a reference; raises {@link NullPointerException} for null. */
  Instance get(long ref) {
    if (ref == Ref.NULL) {
      throw new Raised(new NullPointerException());
    } else if (Ref.id(ref) < MadeValues.FIRST_ID) {
      return objects.get(Ref.id(ref));
    }
    Instance value = madeValues.find(Ref.id(ref));
    if (value == null) {
      throw new Unsupported("a string or box that no thread holds any more");
    }
    return value;
  }

  /** The one of the {@link MadeValues} that a value refers to, if it does. */
  @Nullable Instance madeValue(long value) {
    return Ref.looksLikeOne(value) && Ref.id(value) >= MadeValues.FIRST_ID
        ? madeValues.find(Ref.id(value))
        : null;
  }

  /** The real object behind a reference that the explorer can use only if it is real. */
  Object host(long ref) {
    Instance object = get(ref);
    if (object.host == null) {
      throw new Unsupported("a " + object.type.getName() + " made by an actor");
    }
    noteRead(object);
    return object.host;
  }

  /** Whether a placeholder has been read, so that the search must start again without them. */
  boolean isOutdated() {
    return defersTimes && symbols.readsSpelledTimes;
  }

  /** Hears that the program, or its result, depends on what a real object holds. */
  void noteRead(Instance object) {
    if (object.holdsUnreadTime) {
      symbols.readsSpelledTimes = true;
    }
  }

  long adopt(@Nullable Object host) {
    if (host == null) {
      return Ref.NULL;
    } else if (Printing.isCapturedConsole(host)) {
      return adopt(Printing.CONSOLE);
    }
    Identity key = new Identity(host);
    Instance known = adopted.get(key);
    if (known != null) {
      return known.ref();
    }
    Instance object = objects.valueOf(new Identity(lambdas.of(host)), id -> prebuilt(id, host));
    return Objects.requireNonNullElse(adopted.putIfAbsent(key, object), object).ref();
  }

  /** For an array that no code which could write to it ever gets. Reading it is no event. */
  long adoptConstant(Object array) {
    long ref = adopt(array);
    get(ref).immutable = true;
    return ref;
  }

  private static Instance prebuilt(int id, Object host) {
    Class<?> type = host.getClass();
    int size = type.isArray() ? Array.getLength(host) : ClassLayout.of(type).fields.size();
    return new Instance(id, type, size, Instance.PREBUILT, 0, host);
  }

  /** One real object for each way of making it, so that a step that runs again ends alike. */
  Object once(List<Object> key, Supplier<@Nullable Object> maker) {
    return madeOnce.computeIfAbsent(key, unused -> Objects.requireNonNull(maker.get()));
  }

  /** As {@link #once}, for a value that lasts only while a thread's state keeps it. */
  Instance sharedValue(List<@Nullable Object> key, Supplier<Object> maker) {
    return madeValues.valueOf(key, id -> prebuilt(id, maker.get()));
  }

  /**
   * What a real handle may bind for an object. One that an actor made is stood for by an empty
   * object of its class, which {@link #adopt} turns back into it.
   */
  Object standIn(Instance object) {
    noteRead(object);
    if (object.thread == Instance.PREBUILT) {
      return host(object.ref());
    } else if (object.host == null && isValue(object.type)) {
      throw new Unsupported("a handle that binds a box which was made by its constructor");
    }
    Object real =
        standIns.computeIfAbsent(
            object, unused -> object.host != null ? object.host : Jvm.blank(object.type));
    adopted.put(new Identity(real), object);
    return real;
  }

  boolean isBound(Instance object) {
    return standIns.containsKey(object);
  }

  /** The object that bears an id, or one that is of no use if none does. */
  Instance byId(int id) {
    return objects.get(id < objects.size() ? id : 0);
  }

  Instance region(OffHeap.Region region) {
    return objects.valueOf(
        region,
        id -> new Instance(id, byte[].class, OffHeap.LARGEST_BLOCK, Instance.PREBUILT, 0, region));
  }

  /** Numbers, from 1, the freeze of the final fields that one class declares in an object. */
  int freeze(Instance object, Class<?> owner) {
    Freeze freeze = new Freeze(object, owner);
    return 1 + freezes.numberOf(freeze, number -> freeze);
  }

  long statics(Class<?> type) {
    return adopt(ClassLayout.of(type));
  }

  /** An actor's object. The thread's state must keep one that has a value. */
  Instance name(int thread, int serial, Class<?> type, int size, @Nullable Object value) {
    Name name = new Name(thread, serial, type, size, value);
    IntFunction<Instance> maker = id -> new Instance(id, type, size, thread, serial, value);
    return value == null ? objects.valueOf(name, maker) : madeValues.valueOf(name, maker);
  }

  Location location(Instance object, int slot, ValueType kind) {
    long key = (long) object.id * 0x1_0001_0001L + slot;
    Location known = locations.get(key);
    if (known != null && fits(known, kind)) {
      return known;
    }
    synchronized (this) {
      Location location = locations.get(key);
      if (location == null || !fits(location, kind)) {
        long initial = slot < 0 || object.host == null ? 0 : read(object, slot, kind);
        initial = object.uninitialised ? symbols.drawn(0, "uninitialised memory") : initial;
        location = new Location(++locationCount, object, slot, kind, initial, symbols);
        locations.put(key, location);
      }
      return location;
    }
  }

  /** A cell that has changed its width has outdated the search, which must only not crash. */
  private static boolean fits(Location location, ValueType kind) {
    return location.kind == kind || location.object.type != byte[].class;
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
    if (host instanceof OffHeap.Region region) {
      return OffHeap.read(region, slot, kind);
    } else if (host instanceof byte[] && kind.bytes > 1) {
      return readBytes(object, slot, kind);
    }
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
    Object real = Jvm.read(holder, field.offset(), kind);
    if (host instanceof String && real instanceof byte[] array) {
      return charactersOf(object, array, field);
    }
    long value = value(real, kind);
    if (kind == ValueType.REFERENCE && value != Ref.NULL) {
      noteFound(get(value), field, host instanceof ClassLayout && field.isFinal());
    } else if (kind == ValueType.LONG) {
      offHeap.notePointer(value, field.name());
    }
    return value;
  }

  private long charactersOf(Instance string, byte[] array, ClassLayout.Slot field) {
    Instance characters;
    if (string.thread == Instance.PREBUILT) {
      characters = get(adopt(array));
    } else {
      characters = madeValues.valueOf(string.id, id -> prebuilt(id, array));
      string.characters = characters;
    }
    if (!characters.immutable) {
      noteFound(characters, field, false);
      characters.immutable = true;
    }
    return characters.ref();
  }

  /** A store at every read would take the cache line from the other workers. */
  private static void noteFound(Instance object, ClassLayout.Slot field, boolean isConstant) {
    ClassLayout.Slot known = object.foundIn;
    if (known == null || (isConstant && !known.equals(field))) {
      object.foundIn = field;
    }
  }

  /** Byte by byte, since the set-up may have replaced some. */
  private long readBytes(Instance array, int first, ValueType kind) {
    long bits = 0;
    String source = null;
    for (int slot = first + kind.bytes - 1; slot >= first; slot--) {
      long part = read(array, slot, ValueType.BYTE);
      source = Symbols.is(part) ? symbols.source(part) : source;
      if (symbols.dependsOnTime(part)) {
        throw new Unsupported("a wide access to bytes that were computed from the clock");
      }
      bits = bits << Byte.SIZE | (symbols.taken(part) & 0xFF);
    }
    return source == null
        ? Symbols.plain(kind.narrow(bits))
        : symbols.drawn(kind.narrow(bits), source);
  }

  long value(@Nullable Object real, ValueType kind) {
    return kind == ValueType.REFERENCE || real == null
        ? adopt(real)
        : Symbols.plain(ValueType.unbox(real));
  }
}
