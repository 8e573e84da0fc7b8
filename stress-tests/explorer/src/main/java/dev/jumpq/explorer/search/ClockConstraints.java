package dev.jumpq.explorer.search;

import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import dev.jumpq.explorer.vm.Symbols;
import dev.jumpq.explorer.vm.Symbols.Interval;
import dev.jumpq.explorer.vm.Symbols.Reading;
import dev.jumpq.explorer.vm.ThreadPrimitives;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that an execution has fixed about its one clock, as constraints of the form "this moment is
 * at least so long after that one". A moment is an event that reads the clock or lets time pass,
 * and moment 0 is the start. Time never runs backwards along happens-before, and is otherwise free
 * until the program compares it.
 */
final class ClockConstraints {
  private static final long UNBOUNDED = Long.MIN_VALUE;
  private static final long GUARD = ThreadPrimitives.GUARD_NANOS;

  /** {@code to >= from + nanos}. */
  record Constraint(int from, int to, long nanos) {}

  /** A result of a comparison, and the nanoseconds between its two moments that give it. */
  private record Result(int sign, int earlier, int later, long least, long most) {}

  /** A time some nanoseconds after a moment. */
  record Deadline(int moment, long nanos) {}

  private final Graph graph;
  private final Symbols symbols;
  private final List<Constraint> constraints = new ArrayList<>();

  /** What the last call of {@link #settle} would add to them. */
  List<Constraint> settled = List.of();

  private final List<Guards.Expiry> expiries;

  /** The event of each reading, by its thread and serial. A serial may be used again. */
  private final Map<Long, Integer> readings = new TreeMap<>();

  /**
   * An event that has added constraints, with what is needed to take them back.
   *
   * @param replaced the earlier reading with its serial, if it is a reading
   */
  private record Learned(
      int index, int constraintsBefore, @Nullable Long key, @Nullable Integer replaced) {}

  private final Deque<Learned> learned = new ArrayDeque<>();

  /** The constraints are those of the events below this index. */
  private int end = 1;

  ClockConstraints(Graph graph, Symbols symbols, List<Guards.Expiry> expiries) {
    this.graph = graph;
    this.symbols = symbols;
    this.expiries = expiries;
  }

  /** Becomes the timeline of the graph's events below an index. */
  ClockConstraints below(int index) {
    forgetFrom(index);
    for (; end < index; end++) {
      learn(graph.events[end]);
    }
    return this;
  }

  void forgetFrom(int index) {
    for (; end > index; end--) {
      if (!learned.isEmpty() && learned.getLast().index == end - 1) {
        Learned last = learned.removeLast();
        constraints.subList(last.constraintsBefore, constraints.size()).clear();
        if (last.key != null) {
          readings.compute(last.key, (key, reading) -> last.replaced);
        }
      }
    }
  }

  private void learn(Event event) {
    Op op = event.node().op;
    int before = constraints.size();
    switch (op.type()) {
      case CLOCK, ELAPSE -> addMoment(event);
      case COMPARE ->
          results(op).stream().filter(result -> result.sign == event.value).forEach(this::require);
      case SETTLE -> constraints.addAll(event.settled);
      default -> {
        return;
      }
    }
    Long key = op.type() == Op.Type.CLOCK ? key(event.thread, op.operand()) : null;
    learned.add(
        new Learned(event.index, before, key, key == null ? null : readings.put(key, event.index)));
  }

  private void addMoment(Event event) {
    Op op = event.node().op;
    int[] known = event.before.clone();
    known[event.thread] = event.previous;
    List<Deadline> passed = new ArrayList<>(deadlines(known, 0));
    if (op.type() == Op.Type.ELAPSE) {
      passed.addAll(deadlines(known, op.operand()));
    }
    for (Guards.Expiry expiry : expiries) {
      if (expiry.thread() == event.thread && expiry.before() <= event.index) {
        passed.add(expiry.deadline());
      }
    }
    passed.forEach(each -> constraints.add(new Constraint(each.moment, event.index, each.nanos)));
  }

  /** What has passed once a time-out has run out, in a thread that knows of these events. */
  private List<Deadline> deadlines(int[] known, long timeout) {
    Interval left = symbols.interval(timeout);
    if (left != null) {
      return List.of(new Deadline(moment(left.plus()), left.constant()));
    }
    return Arrays.stream(known)
        .mapToObj(index -> new Deadline(graph.events[index].moment, Math.max(0, timeout)))
        .toList();
  }

  /** When a thread's time-out would run out. */
  Deadline deadline(int thread, long timeout) {
    return Collections.max(
        deadlines(graph.lastOf(thread).before, timeout), Comparator.comparingLong(this::earliest));
  }

  long earliest(Deadline deadline) {
    return leastTimes(0)[deadline.moment] + deadline.nanos;
  }

  /**
   * Describes how long after each reading that is still in use the others come, and the moments of
   * each view. A new moment is tied to old ones by nothing else.
   */
  void describe(Node[] nodes, Views views, Description out) {
    List<Integer> kept = new ArrayList<>();
    for (long key : readings.keySet()) {
      if (nodes[(int) (key >>> Integer.SIZE)].keepsReading((int) key, symbols)) {
        kept.add(Objects.requireNonNull(readings.get(key)));
        out.add(key + 1);
      }
    }
    out.add(0);
    for (int from : kept) {
      long[] least = leastTimes(from);
      out.add(Long.rotateLeft(least[0], 1));
      kept.forEach(to -> out.add(Long.rotateLeft(least[to], 1)));
      for (int view = 0; view < views.size(); view++) {
        long latest = UNBOUNDED;
        for (int index : views.get(view)) {
          latest = Math.max(latest, least[graph.events[index].moment]);
        }
        out.add(Long.rotateLeft(latest, 1));
      }
    }
  }

  /** Whether an operation compares a reading with the start, and not with another reading. */
  static boolean measuresFromStart(Op compare, Symbols symbols) {
    Interval interval = Objects.requireNonNull(symbols.interval(compare.operand()));
    return interval.plus() == null || interval.minus() == null;
  }

  private static long key(int thread, long serial) {
    return (long) thread << Integer.SIZE | serial;
  }

  private int moment(@Nullable Reading reading) {
    return reading == null
        ? 0
        : Objects.requireNonNull(readings.get(key(reading.thread(), reading.serial())));
  }

  /** The least time from one moment to each other one. The constraints have no positive cycle. */
  private long[] leastTimes(int from) {
    long[] least = new long[end];
    Arrays.fill(least, UNBOUNDED);
    least[from] = 0;
    for (boolean grown = true; grown; ) {
      grown = false;
      for (Constraint each : constraints) {
        if (least[each.from] != UNBOUNDED && least[each.from] + each.nanos > least[each.to]) {
          least[each.to] = least[each.from] + each.nanos;
          grown = true;
        }
      }
    }
    return least;
  }

  /** Every result of a comparison, from the one in which least time has passed. */
  private List<Result> results(Op compare) {
    Interval interval = Objects.requireNonNull(symbols.interval(compare.operand()));
    int plus = moment(interval.plus());
    int minus = moment(interval.minus());
    int direction = plus > minus ? 1 : -1;
    // The compared value is direction * (factor * ticks + constant).
    long constant = direction * interval.constant();
    long firstNotBelow = nanos(-Math.floorDiv(constant, interval.factor()), interval);
    long firstAbove = nanos(Math.floorDiv(-constant, interval.factor()) + 1, interval);
    int zero = direction * (int) compare.expected();
    long[] starts = {
      -2 * Symbols.FOREVER,
      zero < 0 ? firstAbove : firstNotBelow,
      zero > 0 ? firstNotBelow : firstAbove,
      2 * Symbols.FOREVER
    };
    List<Result> results = new ArrayList<>(3);
    for (int each = 0; each < 3; each++) {
      if (starts[each] < starts[each + 1]) {
        results.add(
            new Result(
                direction * (each - 1),
                Math.min(plus, minus),
                Math.max(plus, minus),
                starts[each],
                starts[each + 1] - 1));
      }
    }
    return results;
  }

  private static long nanos(long ticks, Interval interval) {
    long most = Symbols.FOREVER / interval.unit();
    return Math.max(-most, Math.min(most, ticks)) * interval.unit();
  }

  private void require(Result result) {
    // A bound that no run could reach is left out, so that sums of bounds cannot overflow.
    if (result.least > -Symbols.FOREVER / 1024) {
      constraints.add(new Constraint(result.earlier, result.later, result.least));
    }
    if (result.most < Symbols.FOREVER / 1024) {
      constraints.add(new Constraint(result.later, result.earlier, -result.most));
    }
  }

  /** The signs that a comparison may give now, from the one in which least time has passed. */
  int[] signs(Op compare) {
    return results(compare).stream().filter(this::mayOccur).mapToInt(Result::sign).toArray();
  }

  /**
   * Whether the last of a comparison's {@link #signs} says nothing of the moments below an index.
   * That is so if it only delays a later moment, which nothing else has to follow.
   */
  boolean mayRunOutFreely(Op compare, int index) {
    List<Result> results = results(compare);
    Result last = results.get(results.size() - 1);
    return last.later >= index
        && last.earlier != last.later
        && constraints.stream().noneMatch(each -> each.from == last.later)
        && mayOccur(last);
  }

  /**
   * Whether the time that an operation measures grows with each round of a thread. The round, which
   * begins at an index, must read the clock again, and must not also move the start of the measure.
   */
  boolean growsWithRounds(Op measure, int thread, int index) {
    NavigableSet<Integer> moments = momentsIn(measure);
    long renewed =
        moments.tailSet(index).stream().filter(each -> graph.events[each].thread == thread).count();
    return renewed > 0 && (renewed < moments.size() || renewed == 1);
  }

  private NavigableSet<Integer> momentsIn(Op measure) {
    NavigableSet<Integer> moments = new TreeSet<>();
    symbols.forEachReading(measure.operand(), reading -> moments.add(moment(reading)));
    return moments;
  }

  private boolean mayOccur(Result result) {
    return allows(result.earlier, result.later, result.least, result.most)
        && allows(result.later, result.earlier, -result.most, -result.least);
  }

  /**
   * Whether so much time may have passed. Less than a second passes unbidden, and no more. A long
   * time-out that has run out may be late by as much.
   */
  private boolean allows(int from, int to, long least, long most) {
    long known = leastTimes(from)[to];
    return known <= most && least < GUARD + (known < GUARD ? 0 : known);
  }

  /**
   * The deadline that a measure waits for, if it runs out only when every thread waits. One that is
   * no comparison hides its deadline, so the time is doubled until no guard could be left.
   */
  @Nullable Deadline guard(Op measure) {
    if (measure.type() == Op.Type.SETTLE) {
      long passed = leastTimes(0)[momentsIn(measure).last()];
      return passed < ThreadPrimitives.ENDLESS_NANOS ? new Deadline(0, 2 * passed + GUARD) : null;
    }
    return results(measure).stream()
        .filter(result -> result.least >= GUARD && result.least < ThreadPrimitives.ENDLESS_NANOS)
        .filter(result -> result.least > leastTimes(result.earlier)[result.later])
        .map(result -> new Deadline(result.earlier, result.least))
        .findFirst()
        .orElse(null);
  }

  /**
   * Fixes the readings in a function of the clock, and returns its value.
   *
   * @param late whether the newest of them comes almost a second later than it must, if it can
   */
  long settle(Op settle, boolean late) {
    int known = constraints.size();
    NavigableSet<Integer> moments = momentsIn(settle);
    for (int moment : moments) {
      long nanos = leastTimes(0)[moment];
      if (late && moment == moments.last()) {
        long bound = leastTimes(moment)[0];
        nanos =
            Math.min(
                nanos + GUARD - Symbols.NANOS_PER_MILLI,
                bound == UNBOUNDED ? Long.MAX_VALUE : -bound);
      }
      require(new Result(0, 0, moment, nanos, nanos));
    }
    settled = List.copyOf(constraints.subList(known, constraints.size()));
    long[] times = leastTimes(0);
    constraints.subList(known, constraints.size()).clear();
    return symbols.evaluate(settle.operand(), reading -> times[moment(reading)]);
  }
}
