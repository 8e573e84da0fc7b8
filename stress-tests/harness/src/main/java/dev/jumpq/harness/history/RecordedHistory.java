package dev.jumpq.harness.history;

import dev.jumpq.harness.subject.QueueMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Completed calls on one queue that began empty, numbered in the order they were added. */
public final class RecordedHistory {
  /** The most calls that a history holds. */
  public static final int MAX_CALLS = 1 << 28;

  static final int NONE = -1;

  private static final CallType[] OPS = CallType.values();

  final int count;
  final int[] thread;
  final long[] value;
  final long[] start;
  final long[] end;
  final List<String> threadNames;
  private final byte[] op;
  private final int[] line;
  private final LongFunction<String> elementNames;

  /** The polls and peeks that were relaxedPoll and relaxedPeek. */
  private final BitSet relaxed;

  /** For each size or isEmpty that may have left elements out, how many. */
  private final Map<Integer, Integer> uncounted;

  private final boolean closes;

  /** For an accepted offer, a poll or a peek, the offer that added its element; otherwise NONE. */
  final int[] offerOf;

  private RecordedHistory(Builder builder, LongFunction<String> elementNames) {
    count = builder.count;
    thread = builder.thread;
    value = builder.value;
    start = builder.start;
    end = builder.end;
    op = builder.op;
    line = builder.line;
    relaxed = builder.relaxed;
    uncounted = builder.uncounted;
    closes = builder.closes;
    threadNames = List.copyOf(builder.threadNames);
    this.elementNames = elementNames;
    offerOf = new int[count];
    matchOffers();
  }

  public static Builder builder() {
    return new Builder();
  }

  public int threads() {
    return threadNames.size();
  }

  public int size() {
    return count;
  }

  CallType op(int call) {
    return OPS[op[call]];
  }

  QueueMethod method(int call) {
    return switch (op(call)) {
      case OFFER, OFFER_FULL -> QueueMethod.OFFER;
      case POLL, POLL_NULL -> relaxed.get(call) ? QueueMethod.RELAXED_POLL : QueueMethod.POLL;
      case PEEK, PEEK_NULL -> relaxed.get(call) ? QueueMethod.RELAXED_PEEK : QueueMethod.PEEK;
      case SIZE -> QueueMethod.SIZE;
      case EMPTY, NOT_EMPTY -> QueueMethod.IS_EMPTY;
      case CLOSE -> QueueMethod.CLOSE;
    };
  }

  IntStream callsOf(CallType kind) {
    return IntStream.range(0, count).filter(call -> op(call) == kind);
  }

  /** Whether it has no relaxed call and no close, which the search does not know. */
  boolean isPlain() {
    return relaxed.isEmpty() && !closes;
  }

  boolean closes() {
    return closes;
  }

  /** How far a size may be below the true one. */
  int uncounted(int call) {
    return uncounted.isEmpty() ? 0 : uncounted.getOrDefault(call, 0);
  }

  /**
   * What the search must explain: no close, and no call that is right whatever the queue held.
   *
   * @param acceptedBy when every accepted offer has taken effect
   * @param refusedFrom from when the closed queue explains a refusal
   */
  RecordedHistory binding(Allowances allowances, long acceptedBy, long refusedFrom) {
    Builder kept = builder();
    threadNames.forEach(kept::thread);
    for (int call = 0; call < count; call++) {
      CallType kind = op(call);
      boolean closed = closes && kind == CallType.OFFER_FULL && end[call] >= refusedFrom;
      if (kind != CallType.CLOSE && !closed && !allowances.excuses(call)) {
        long to = kind == CallType.OFFER ? Math.min(end[call], acceptedBy) : end[call];
        int missed = allowances.uncounted(call);
        if (missed > 0) {
          kept.uncounted.put(kept.count, missed);
        }
        kept.add(thread[call], kind, value[call], start[call], to, line[call]);
        if (relaxed.get(call)) {
          kept.markRelaxed();
        }
      }
    }
    return kept.build(elementNames);
  }

  /** The call's line in its file, or 0. */
  int line(int call) {
    return line[call];
  }

  String label(int call) {
    CallType kind = op(call);
    String plain = kind.label(kind == CallType.SIZE ? Long.toString(value[call]) : element(call));
    return relaxed.get(call) ? method(call) + plain.substring(plain.indexOf('(')) : plain;
  }

  String element(int call) {
    return elementNames.apply(value[call]);
  }

  private void matchOffers() {
    int offers = 0;
    for (int call = 0; call < count; call++) {
      offers += op(call) == CallType.OFFER ? 1 : 0;
    }
    int[] table = new int[Integer.highestOneBit(offers + 1) * 4];
    Arrays.fill(table, NONE);
    Arrays.fill(offerOf, NONE);
    for (int call = 0; call < count; call++) {
      if (op(call) == CallType.OFFER) {
        int slot = slotOf(value[call], table);
        if (table[slot] != NONE) {
          throw new DuplicateValueException(element(call), line[table[slot]], line[call]);
        }
        table[slot] = call;
        offerOf[call] = call;
      }
    }
    for (int call = 0; call < count; call++) {
      if (op(call).returnsElement()) {
        offerOf[call] = table[slotOf(value[call], table)];
      }
    }
  }

  private int slotOf(long element, int[] table) {
    int mask = table.length - 1;
    // Elements are usually counters: keeping runs of eight together saves most cache misses.
    int slot = (int) (Hashing.mix(element >> 3) + element) & mask;
    while (table[slot] != NONE && value[table[slot]] != element) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** Two accepted offers have the same element. */
  public static final class DuplicateValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    final int firstLine;
    final int secondLine;

    private DuplicateValueException(String element, int firstLine, int secondLine) {
      super("duplicate value " + element);
      this.firstLine = firstLine;
      this.secondLine = secondLine;
    }
  }

  /** Collects calls in any order. It is not thread-safe. */
  public static final class Builder {
    private final List<String> threadNames = new ArrayList<>();
    private final Map<String, Integer> threadIds = new HashMap<>();
    private final BitSet relaxed = new BitSet();
    private final Map<Integer, Integer> uncounted = new HashMap<>();
    private boolean closes;
    private int count;
    private int[] thread = new int[0];
    private long[] value = new long[0];
    private long[] start = new long[0];
    private long[] end = new long[0];
    private byte[] op = new byte[0];
    private int[] line = new int[0];

    private Builder() {}

    /** The id to pass to {@link #add} for the thread of this name. */
    public int thread(String name) {
      Integer id = threadIds.get(name);
      if (id == null) {
        id = threadNames.size();
        threadIds.put(name, id);
        threadNames.add(name);
      }
      return id;
    }

    /**
     * Adds a call that took effect between two readings of one clock.
     *
     * @param value what {@code op} says it is; ignored by the other kinds
     * @throws IllegalArgumentException if it ends before it starts, or the history is full
     */
    public Builder add(int thread, CallType op, long value, long start, long end) {
      return add(thread, op, value, start, end, 0);
    }

    @SuppressWarnings("EnumOrdinal") // A byte for each call, never stored outside this object.
    Builder add(int threadId, CallType kind, long content, long from, long to, int lineNumber) {
      if (to < from) {
        throw new IllegalArgumentException("end " + to + " is before start " + from);
      }
      if (count == op.length) {
        grow();
      }
      closes |= kind == CallType.CLOSE;
      thread[count] = threadId;
      op[count] = (byte) kind.ordinal();
      value[count] = content;
      start[count] = from;
      end[count] = to;
      line[count++] = lineNumber;
      return this;
    }

    /** Says that the last poll or peek was a relaxedPoll or relaxedPeek. */
    void markRelaxed() {
      relaxed.set(count - 1);
    }

    private void grow() {
      if (count == MAX_CALLS) {
        throw new IllegalArgumentException("a history holds at most " + MAX_CALLS + " calls");
      }
      int length = Math.min(MAX_CALLS, count + count / 2 + 16);
      thread = Arrays.copyOf(thread, length);
      value = Arrays.copyOf(value, length);
      start = Arrays.copyOf(start, length);
      end = Arrays.copyOf(end, length);
      op = Arrays.copyOf(op, length);
      line = Arrays.copyOf(line, length);
    }

    /**
     * Ends the history.
     *
     * @throws DuplicateValueException if two accepted offers have the same element
     */
    public RecordedHistory build() {
      return build(Long::toString);
    }

    /** As {@link #build()}, with the way that reports spell an element. */
    public RecordedHistory build(LongFunction<String> elementNames) {
      return new RecordedHistory(this, elementNames);
    }
  }
}
