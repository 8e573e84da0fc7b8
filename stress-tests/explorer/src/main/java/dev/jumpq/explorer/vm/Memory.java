package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's accesses. Each either completes at once or leaves operations pending. */
final class Memory {
  private static final int LONGEST_ARRAY = 1 << 26;

  /**
   * An access apart from its target and operands.
   *
   * @param read the mode of a read, or of an update's read half
   * @param weak whether a CAS may fail spuriously
   */
  record Action(Op.Type type, Mode read, Mode write, boolean weak) {
    static Action read(Mode mode) {
      return new Action(Op.Type.READ, mode, mode, false);
    }

    static Action write(Mode mode) {
      return new Action(Op.Type.WRITE, mode, mode, false);
    }

    boolean isUpdate() {
      return type.family == Op.Family.UPDATE && type != Op.Type.MERGE;
    }

    Site.SiteType firstHalf() {
      return isUpdate()
          ? Site.SiteType.UPDATE_READ
          : type == Op.Type.READ ? Site.SiteType.READ : Site.SiteType.WRITE;
    }

    Site.SiteType writeHalf() {
      return isUpdate() ? Site.SiteType.UPDATE_WRITE : Site.SiteType.WRITE;
    }
  }

  /** A slot, seen as a kind that is wider than its own in a view of a byte array. */
  record Target(long ref, int slot, ValueType kind) {}

  final RawMemory raw;

  private final Interpreter thread;
  private final ThreadState state;
  private final Heap heap;
  private final Sites sites;

  Memory(Interpreter thread) {
    this.thread = thread;
    state = thread.state;
    heap = thread.heap;
    sites = thread.machine.sites;
    raw = new RawMemory(thread, this);
  }

  long allocate(Class<?> type) {
    return add(type, ClassLayout.of(type).fields.size(), null);
  }

  static void checkLength(int length) {
    if (length < 0) {
      throw new Raised(new NegativeArraySizeException(Integer.toString(length)));
    }
  }

  long allocateArray(Class<?> type, int length) {
    checkLength(length);
    if (length > LONGEST_ARRAY) {
      throw new Unsupported("an actor's array of more than " + LONGEST_ARRAY + " elements");
    }
    return add(type, length, null);
  }

  /** A new string or box. */
  long allocateValue(Object value) {
    return add(value.getClass(), ClassLayout.of(value.getClass()).fields.size(), value);
  }

  /** The thread's own copy of an exception that the JVM raised, without its stack trace. */
  long allocateCopy(Throwable raised) {
    Instance copy = heap.get(allocate(raised.getClass()));
    for (ClassLayout.Slot field : copy.fields()) {
      Object real = Jvm.read(raised, field.offset(), field.kind());
      long value;
      if (real instanceof Throwable cause) {
        value = cause.equals(raised) ? copy.ref() : allocateCopy(cause);
      } else if (real instanceof String text) {
        value = allocateValue(text);
      } else {
        boolean trace = field.name().equals("backtrace") || field.name().equals("depth");
        value = trace ? 0 : heap.value(real, field.kind());
      }
      if (value != 0) {
        write(new Target(copy.ref(), field.index(), field.kind()), Mode.PLAIN, value);
      }
    }
    return copy.ref();
  }

  private long add(Class<?> type, int size, @Nullable Object value) {
    Instance object = heap.name(state.thread, state.heap.freeSerial(), type, size, value);
    state.heap.add(object);
    if (value != null) {
      state.keep(object);
    }
    return object.ref();
  }

  /** Pushes a new object, and lets the search fail its allocation. */
  void pushAllocated(long ref) {
    state.frame().push(ref);
    String type = heap.get(ref).type.getSimpleName();
    NumberedSite site = sites.at(state.frame().path(), Site.SiteType.ALLOCATION, type, Mode.PLAIN);
    if (sites.mayFail(site)) {
      pause(Op.of(Op.Type.FAULT, site, 2, "allocation of " + type + " fails"), Delivery.NOTHING);
    }
  }

  /** Lets the search fail a call that is about to be made, and says whether it paused for that. */
  boolean pauseBeforeCall(String callee) {
    NumberedSite site = sites.at(state.frame().path(), Site.SiteType.CALL, callee, Mode.PLAIN);
    if (sites.mayFail(site)) {
      pause(Op.of(Op.Type.FAULT, site, 2, "the stack overflows at " + callee), Delivery.AGAIN);
    }
    return sites.mayFail(site);
  }

  /** An element of an array; raises what the JVM would for null or a bad index. */
  Target element(long array, int index) {
    Instance object = heap.get(array);
    if (index < 0 || index >= object.size) {
      throw new Raised(
          new ArrayIndexOutOfBoundsException(
              "Index " + index + " out of bounds for length " + object.size));
    }
    return new Target(array, index, object.kindOf(index));
  }

  void checkStore(long array, long value) {
    Class<?> component = heap.get(array).type.getComponentType();
    if (!component.isPrimitive() && value != Ref.NULL && !isInstance(value, component)) {
      throw new Raised(new ArrayStoreException(heap.get(value).type.getName()));
    }
  }

  boolean isInstance(long ref, Class<?> type) {
    return ref != Ref.NULL && type.isAssignableFrom(heap.get(ref).type);
  }

  void checkCast(long ref, Class<?> type) {
    if (ref != Ref.NULL && !isInstance(ref, type)) {
      throw new Raised(new ClassCastException(heap.get(ref).type + " cannot be cast to " + type));
    }
  }

  static Mode modeOf(ClassLayout.Slot field) {
    return Modifier.isVolatile(field.modifiers()) ? Mode.VOLATILE : Mode.PLAIN;
  }

  void readField(long ref, ClassLayout.Slot field) {
    Instance object = heap.get(ref);
    if (field.isFinal() && object.host != null) {
      long value = heap.read(object, field.index(), field.kind());
      deliver(Delivery.value(field.kind()).through(Ref.chain(ref)), value, false);
      return;
    }
    long via = ref;
    if (field.isFinal() && object.thread != state.thread) {
      int freeze = heap.freeze(object, field.owner());
      if (!heap.chains.marks(Ref.chain(ref), state.thread).contains(-freeze)) {
        via = Ref.of(object.id, heap.chains.with(Ref.chain(ref), List.of(freeze), state.thread));
      }
    }
    read(new Target(via, field.index(), field.kind()), modeOf(field));
  }

  void read(Target target, Mode mode) {
    access(target, Action.read(mode), 0, 0, Delivery.value(target.kind));
  }

  void write(Target target, Mode mode, long value) {
    access(target, Action.write(mode), value, 0, Delivery.NOTHING);
  }

  void access(Target target, Action action, long operand, long expected, Delivery result) {
    Instance object = heap.get(target.ref);
    if (object.type == byte[].class
        && target.slot >= 0
        && (action.weak || !state.heap.holds(object))) {
      RawMemory.Place place = new RawMemory.Place(target.ref, target.slot);
      raw.access(place, target.kind, action, true, operand, expected, result);
    } else {
      accessSlot(target, action, operand, expected, result);
    }
  }

  /** As {@link #access}, where shared bytes have been divided into cells already. */
  void accessSlot(Target target, Action action, long operand, long expected, Delivery result) {
    Instance object = heap.get(target.ref);
    Delivery delivery = result.through(Ref.chain(target.ref));
    long value = target.kind.narrow(operand);
    publishIfWeak(object, action);
    if (target.slot >= 0 && object.host == null && state.heap.holds(object)) {
      accessLocal(object, target, action, value, target.kind.narrow(expected), delivery);
    } else if (object.immutable && action.type == Op.Type.READ) {
      deliver(delivery, heap.read(object, target.slot, target.kind), false);
    } else {
      accessShared(object, target, action, value, target.kind.narrow(expected), delivery);
    }
  }

  /** Only an event can fail spuriously. */
  void publishIfWeak(Instance object, Action action) {
    if (action.weak && state.heap.holds(object)) {
      flush(object.ref());
    }
  }

  private void accessLocal(
      Instance object, Target target, Action action, long operand, long expected, Delivery result) {
    ValueType kind = target.kind;
    int parts = object.type == byte[].class ? kind.bytes : 1;
    long found = state.heap.read(object, target.slot + parts - 1);
    for (int part = parts - 2; part >= 0; part--) {
      found = found << Byte.SIZE | (state.heap.read(object, target.slot + part) & 0xFF);
    }
    found = kind.narrow(found);
    boolean writes = action.type != Op.Type.READ;
    if (action.type == Op.Type.CAS) {
      writes = Location.same(kind, found, expected, heap.symbols);
      if (Symbols.is(found) || Symbols.is(expected)) {
        heap.symbols.noteComparison(found, expected, thread::limit);
      }
    }
    noteLocal(object, target, action.firstHalf(), action.read);
    if (writes) {
      noteLocal(object, target, action.writeHalf(), action.write);
      long value = Op.combine(action.type, kind, found, operand, expected, heap.symbols);
      Path path = state.frame().path();
      state.heap.write(
          new LocalHeap.Write(
              object, target.slot, parts, value, path, action.writeHalf(), action.write, false));
    }
    deliver(result, found, writes);
  }

  private void noteLocal(Instance object, Target target, Site.SiteType kind, Mode mode) {
    if (mode != Mode.PLAIN) {
      String field = object.nameOf(target.slot);
      sites.noteLocal(sites.at(state.frame().path(), kind, field, mode));
    }
  }

  private void accessShared(
      Instance object, Target target, Action action, long operand, long expected, Delivery result) {
    state.heap.pin(object);
    // A constructor is rehearsed as a live thread, whose interrupt status and permit are its own.
    if (target.slot >= 0
        || !thread.machine.program.threads().get(state.thread).thread().equals(object.host)) {
      thread.machine.checkAccess(thread, object, target.slot, action.type != Op.Type.READ);
    }
    if (action.type.blocks()) {
      Printing.noteWait(thread, object);
    } else {
      state.pinReadings(operand, heap.symbols);
    }
    long value = operand;
    if (action.type != Op.Type.READ || state.heap.hasOrderedWrite()) {
      boolean publishes = target.kind == ValueType.REFERENCE && operand != Ref.NULL;
      if (publishes && action.type == Op.Type.CAS) {
        state.heap.offer(state.frame(), operand).forEach(this::addEvents);
      } else {
        flush(publishes ? operand : Ref.NULL);
      }
      value = publishes ? markIfLeaked(operand) : operand;
    } else if (action.read.acquires()) {
      state.heap.passFreezes();
    }
    Path path = state.frame().path();
    String field = object.nameOf(target.slot);
    boolean internal = target.slot < 0;
    NumberedSite first =
        sites.at(path, internal ? Site.SiteType.OTHER : action.firstHalf(), field, action.read);
    NumberedSite second =
        action.isUpdate()
            ? sites.at(
                path, internal ? Site.SiteType.OTHER : action.writeHalf(), field, action.write)
            : first;
    if (action.weak) {
      state.pending.add(spurious(first, "weak CAS fails spuriously"));
    }
    // JLS 17.5.1 orders only reads after a freeze.
    List<Integer> guards =
        action.type == Op.Type.WRITE
            ? List.of()
            : heap.chains.marks(Ref.chain(target.ref), state.thread).stream()
                .filter(mark -> mark > 0)
                .toList();
    Location location = heap.location(object, target.slot, target.kind);
    pause(
        new Op(
            action.type, first, second, location, value, expected, guards, Op.Privacy.SHARED, ""),
        result);
  }

  private Op spurious(NumberedSite site, String text) {
    return Op.of(Op.Type.SPURIOUS, site, state.frame().isCalledByJdk() ? 1 : 0, text);
  }

  /** Lets the search end a wait or fail a CAS for no reason, and pushes whether it did. */
  void pauseForSpuriousReturn(String text) {
    pause(spurious(here(), text), Delivery.value(ValueType.INT));
  }

  /** A reference published from inside a constructor promises nothing of that object's finals. */
  private long markIfLeaked(long ref) {
    int chain = Ref.chain(ref);
    for (Activation each = state.frame; each != null; each = each.caller) {
      if (each.code.setsFinals() && !state.heap.holds(heap.get(each.constructing))) {
        int freeze = heap.freeze(heap.get(each.constructing), each.code.owner);
        chain = heap.chains.with(chain, List.of(-freeze), state.thread);
      }
    }
    return Ref.of(Ref.id(ref), chain);
  }

  /** Makes events of the private writes so far, and gives up the objects that the values reach. */
  void flush(long... published) {
    state.heap.flush(state.frame(), published).forEach(this::addEvents);
  }

  private void addEvents(LocalHeap.Write write) {
    state.pending.addAll(eventsOf(write));
  }

  /** Puts the private writes that are not to be delayed before all else that the thread does. */
  void announcePrivateWrites() {
    List<LocalHeap.Write> writes = state.heap.announce();
    if (!writes.isEmpty()) {
      state.delivery = state.pending.isEmpty() ? Delivery.AGAIN : state.delivery;
      state.pending.addAll(0, writes.stream().flatMap(write -> eventsOf(write).stream()).toList());
    }
  }

  private List<Op> eventsOf(LocalHeap.Write write) {
    Op.Privacy privacy = write.abridged() ? Op.Privacy.ABRIDGED : Op.Privacy.PRIVATE;
    if (write.slot() == LocalHeap.Write.FREEZE) {
      return List.of(freezeAt(write.path(), write.value(), privacy));
    }
    Instance object = write.object();
    state.pinReadings(write.value(), heap.symbols);
    NumberedSite site =
        sites.at(write.path(), write.kind(), object.nameOf(write.slot()), write.mode());
    // An update stays one, so that no racy write comes between it and the write that it read.
    Op.Type type = write.kind() == Site.SiteType.UPDATE_WRITE ? Op.Type.SWAP : Op.Type.WRITE;
    if (object.type != byte[].class) {
      Location location = heap.location(object, write.slot(), object.kindOf(write.slot()));
      return List.of(new Op(type, site, site, location, write.value(), 0, List.of(), privacy, ""));
    }
    List<Op> events = new ArrayList<>();
    for (RawMemory.Piece piece :
        raw.pieces(object, new Cells.Span(write.slot(), write.parts()), true)) {
      ValueType kind = piece.kind(object);
      Op event =
          new Op(
              piece.isPartial() ? Op.Type.MERGE : type,
              site,
              site,
              heap.location(object, piece.slot(object), kind),
              kind.narrow(piece.share(write.value(), write.slot(), heap.symbols)),
              piece.isPartial() ? kind.narrow(piece.mask()) : 0,
              List.of(),
              privacy,
              "");
      MixedAccesses.record(thread.machine, event, piece);
      events.add(event);
    }
    return events;
  }

  /** Freezes every final field of an object that no constructor has made. */
  void freeze(long ref, Path path) {
    for (Class<?> each = heap.get(ref).type; each != null; each = each.getSuperclass()) {
      if (ClassLayout.of(each).declaresFinals) {
        freeze(ref, each, path);
      }
    }
  }

  /** Freezes the final fields that one class declares. */
  void freeze(long ref, Class<?> owner, Path path) {
    Instance object = heap.get(ref);
    int freeze = heap.freeze(object, owner);
    if (state.heap.holds(object)) {
      state.heap.write(
          new LocalHeap.Write(
              object,
              LocalHeap.Write.FREEZE,
              1,
              freeze,
              path,
              Site.SiteType.OTHER,
              Mode.PLAIN,
              false));
    } else {
      flush(Ref.NULL);
      pause(freezeAt(path, freeze, Op.Privacy.SHARED), Delivery.NOTHING);
    }
  }

  private Op freezeAt(Path path, long freeze, Op.Privacy privacy) {
    NumberedSite site = sites.at(path, Site.SiteType.OTHER, "", Mode.PLAIN);
    return new Op(Op.Type.FREEZE, site, site, Location.NONE, freeze, 0, List.of(), privacy, "");
  }

  void fence(Mode mode) {
    flush(Ref.NULL);
    NumberedSite site = sites.at(state.frame().path(), Site.SiteType.FENCE, "", mode);
    pause(Op.of(Op.Type.FENCE, site, 0, ""), Delivery.NOTHING);
  }

  void enter(long monitor, int times) {
    int id = heap.get(monitor).id;
    if (!state.monitors.contains(id)) {
      Action lock = new Action(Op.Type.LOCK, Mode.ACQUIRE, Mode.OPAQUE, false);
      access(internal(monitor, ThreadPrimitives.MONITOR), lock, 1, 0, Delivery.NOTHING);
    }
    for (int i = 0; i < times; i++) {
      state.monitors.add(id);
    }
  }

  void exit(long monitor, int times) {
    Integer id = heap.get(monitor).id;
    for (int i = 0; i < times; i++) {
      if (!state.monitors.remove(id)) {
        throw new Raised(new IllegalMonitorStateException("current thread is not owner"));
      }
    }
    if (!state.monitors.contains(id)) {
      Action unlock = new Action(Op.Type.UNLOCK, Mode.RELEASE, Mode.RELEASE, false);
      access(internal(monitor, ThreadPrimitives.MONITOR), unlock, 0, 0, Delivery.NOTHING);
    }
  }

  static Target internal(long ref, int slot) {
    return new Target(ref, slot, ValueType.LONG);
  }

  /** Pauses at an operation that touches no memory. */
  void pause(Op.Type type, long operand, String text, ValueType result) {
    pause(Op.of(type, here(), operand, text), Delivery.value(result));
  }

  void pause(Op.Type type, long operand, long expected, Delivery delivery) {
    NumberedSite site = here();
    pause(
        new Op(
            type, site, site, Location.NONE, operand, expected, List.of(), Op.Privacy.SHARED, ""),
        delivery);
  }

  NumberedSite here() {
    return sites.at(state.frame().path(), Site.SiteType.OTHER, "", Mode.PLAIN);
  }

  private void pause(Op op, Delivery delivery) {
    state.pending.add(op);
    state.delivery = delivery;
  }

  void deliver(Delivery delivery, long found, boolean wrote) {
    // Unsafe takes any byte but 0 for true.
    boolean isTrue = delivery.kind() == ValueType.BOOLEAN && found != 0 && !Symbols.is(found);
    long value = isTrue ? 1 : delivery.kind().narrow(found);
    if (delivery.form() == Delivery.Form.SUCCESS) {
      value = wrote ? 1 : 0;
    } else if (delivery.kind() == ValueType.REFERENCE && value != Ref.NULL) {
      checkCast(value, delivery.cast());
      Instance object = heap.get(value);
      boolean constant = object.host != null && Heap.isValue(object.type);
      value = constant ? object.ref() : heap.chains.extend(value, delivery.chain(), state.thread);
    }
    state
        .frame()
        .push(value, delivery.form() == Delivery.Form.BITS ? ValueType.LONG : delivery.kind());
  }

  /** A field of a local or prebuilt object, without an event; null's bits if it is shared. */
  long peek(long ref, ClassLayout.Slot field) {
    Instance object = heap.get(ref);
    if (object.host != null) {
      return heap.read(object, field.index(), field.kind());
    }
    return state.heap.holds(object) ? state.heap.read(object, field.index()) : Ref.NULL;
  }
}
