package dev.jumpq.explorer.vm;

import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LSUB;

import dev.jumpq.explorer.model.Limit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that the program does not choose: clock readings, random numbers, identity hashes and
 * thread ids, and all that is computed from them. A symbol is a {@code long} with a signature, so
 * it moves through stacks and fields as any value does. It costs the search nothing until {@link
 * SymbolUses} finds that it decides something.
 */
public final class Symbols {
  public static final long NANOS_PER_MILLI = 1_000_000;
  private static final int INDEX_BITS = 24;
  private static final long SIGNATURE = 0xA5C4_7E91_D3L;
  private static final int MOST_SYMBOLS = 200_000;
  private static final int LARGEST_FORMULA = 256;
  private static final long LARGEST_FACTOR = Integer.MAX_VALUE;

  /** Far past any time-out, and small enough that a sum of a few does not overflow. */
  public static final long FOREVER = Long.MAX_VALUE / 8;

  /**
   * A reading of the clock, as the time since the actors began.
   *
   * @param serial a number that no other reading in use by its thread bears
   * @param unit the nanoseconds in one tick
   */
  public record Reading(int thread, int serial, long unit) {}

  /**
   * {@code factor * (plus - minus) + constant}, in ticks of {@code unit} nanoseconds. A missing
   * reading is the moment at which the actors began.
   */
  public record Interval(
      @Nullable Reading plus, @Nullable Reading minus, long factor, long constant, long unit) {}

  private sealed interface Symbol {}

  /**
   * One value of many that the JVM might have chosen.
   *
   * @param unique whether it is positive, and differs from every other unique one in any run
   */
  private record Drawn(long value, String source, boolean unique) implements Symbol {}

  private record Sum(long constant, Map<Reading, Long> factors) implements Symbol {}

  /** Any other function of the clock. */
  private record Formula(int opcode, long left, long right, int size) implements Symbol {}

  /** Set once the program has read one of its {@link UnreadTimes}. */
  volatile boolean readsSpelledTimes;

  private final Numbering<Symbol, Symbol> table = new Numbering<>(1 << INDEX_BITS, "symbols");
  private final long startNanos = System.nanoTime();
  private final long startMillis = System.currentTimeMillis();

  public static boolean is(long value) {
    return value >>> INDEX_BITS == SIGNATURE;
  }

  /** Refuses the one number in 2^40 that would be mistaken for a symbol. */
  static long plain(long number) {
    if (is(number)) {
      throw new Unsupported("the number " + number + ", which the explorer reserves");
    }
    return number;
  }

  private long valueOf(Symbol symbol) {
    if (symbol instanceof Sum sum && sum.factors.isEmpty()) {
      return sum.constant;
    }
    return SIGNATURE << INDEX_BITS | table.numberOf(symbol, number -> symbol);
  }

  private Symbol get(long value) {
    return is(value)
        ? table.get((int) (value & ((1 << INDEX_BITS) - 1)))
        : new Sum(value, Map.of());
  }

  long drawn(long value, String source) {
    return is(value) ? value : valueOf(new Drawn(value, source, false));
  }

  long unique(long value, String source) {
    return valueOf(new Drawn(value, source, true));
  }

  long reading(Reading reading) {
    return valueOf(new Sum(reading.unit == 1 ? startNanos : startMillis, Map.of(reading, 1L)));
  }

  /** What kind of number a drawn one is; null for any other value. */
  @Nullable String source(long value) {
    return is(value) && get(value) instanceof Drawn drawn ? drawn.source : null;
  }

  /** The number that a drawn symbol stands for in this search. Other values are returned as is. */
  long taken(long value) {
    return is(value) && get(value) instanceof Drawn drawn ? drawn.value : value;
  }

  boolean dependsOnTime(long value) {
    return is(taken(value));
  }

  /** Whether a value is a function of the clock other than a sum of readings. */
  boolean isFormula(long value) {
    return get(value) instanceof Formula;
  }

  /** Whether computing further with a symbol would take more memory than it is worth. */
  boolean isTooLarge(long value) {
    return table.size() > MOST_SYMBOLS || size(value) > LARGEST_FORMULA;
  }

  private int size(long value) {
    return get(value) instanceof Formula formula ? formula.size : 1;
  }

  /** The result of an arithmetic instruction, one of whose operands is a symbol. */
  long apply(int opcode, long left, long right) {
    if (!dependsOnTime(left) && !dependsOnTime(right)) {
      String source = Objects.requireNonNull(source(is(left) ? left : right));
      return drawn(Arithmetic.apply(opcode, taken(left), taken(right)), source);
    } else if (get(left) instanceof Sum first && get(right) instanceof Sum second) {
      if (opcode == LADD || opcode == LSUB) {
        return valueOf(add(first, opcode == LADD ? 1 : -1, second));
      } else if (opcode == LNEG) {
        return valueOf(add(second, -1, first));
      } else if (opcode == LMUL && !is(right) && scales(first, right)) {
        return valueOf(add(new Sum(0, Map.of()), right, first));
      } else if (opcode == LMUL && !is(left)) {
        return apply(opcode, right, left);
      }
    }
    return valueOf(new Formula(opcode, left, right, 1 + size(left) + size(right)));
  }

  private static boolean scales(Sum sum, long factor) {
    return sum.factors.values().stream()
        .allMatch(each -> Math.abs((double) each * factor) <= LARGEST_FACTOR);
  }

  private static Sum add(Sum first, long factor, Sum second) {
    Map<Reading, Long> factors = new HashMap<>(first.factors);
    second.factors.forEach((reading, each) -> factors.merge(reading, factor * each, Long::sum));
    factors.values().removeIf(each -> each == 0);
    return new Sum(first.constant + factor * second.constant, Map.copyOf(factors));
  }

  /** A value with the sign of {@code left - right} were there no overflow, if both are sums. */
  OptionalLong difference(long left, long right) {
    if (!(get(left) instanceof Sum first && get(right) instanceof Sum second)) {
      return OptionalLong.empty();
    }
    double rough = (double) first.constant - (double) second.constant;
    long constant =
        Math.abs(rough) < FOREVER
            ? first.constant - second.constant
            : (long) Math.signum(rough) * FOREVER;
    return OptionalLong.of(valueOf(new Sum(constant, add(first, -1, second).factors)));
  }

  /** The value as the time between two moments, or null if it has no such form. */
  public @Nullable Interval interval(long value) {
    if (!(get(value) instanceof Sum sum) || sum.factors.isEmpty()) {
      return null;
    }
    Map.Entry<Reading, Long> any = sum.factors.entrySet().iterator().next();
    long factor = Math.abs(any.getValue());
    long unit = any.getKey().unit;
    Reading plus = null;
    Reading minus = null;
    for (Map.Entry<Reading, Long> term : sum.factors.entrySet()) {
      if (term.getKey().unit == unit && term.getValue() == factor && plus == null) {
        plus = term.getKey();
      } else if (term.getKey().unit == unit && term.getValue() == -factor && minus == null) {
        minus = term.getKey();
      } else {
        return null;
      }
    }
    return new Interval(
        plus, minus, factor, Math.max(-FOREVER, Math.min(FOREVER, sum.constant)), unit);
  }

  /** Whether a value is the nanoseconds that were left, at some reading, until a deadline. */
  boolean isTimeLeft(long value) {
    Interval interval = interval(value);
    return interval != null
        && interval.minus != null
        && interval.factor == interval.unit
        && interval.constant > 0;
  }

  public void forEachReading(long value, Consumer<Reading> action) {
    if (is(value) && get(value) instanceof Sum sum) {
      sum.factors.keySet().forEach(action);
    } else if (is(value) && get(value) instanceof Formula formula) {
      forEachReading(formula.left, action);
      forEachReading(formula.right, action);
    }
  }

  /** The number that a value is, given each reading's nanoseconds since the actors began. */
  public long evaluate(long value, ToLongFunction<Reading> nanos) {
    Symbol symbol = get(value);
    if (symbol instanceof Formula formula) {
      return Arithmetic.apply(
          formula.opcode, evaluate(formula.left, nanos), evaluate(formula.right, nanos));
    } else if (symbol instanceof Sum sum) {
      long total = sum.constant;
      for (Map.Entry<Reading, Long> term : sum.factors.entrySet()) {
        total +=
            term.getValue() * Math.floorDiv(nanos.applyAsLong(term.getKey()), term.getKey().unit);
      }
      return total;
    }
    return taken(value);
  }

  /** Whether two values are equal, or differ, whatever the JVM chooses and however time passes. */
  boolean isEqualityKnown(long left, long right) {
    return left == right || neverEquals(left, right) || neverEquals(right, left);
  }

  private boolean neverEquals(long symbol, long other) {
    if (get(symbol) instanceof Drawn drawn) {
      return drawn.unique
          && (get(other) instanceof Drawn that ? that.unique : !is(other) && other <= 0);
    }
    // No reading is earlier than the start.
    return !is(other)
        && get(symbol) instanceof Sum sum
        && sum.constant > other
        && sum.factors.values().stream().allMatch(factor -> factor > 0);
  }

  /** Notes what it leaves out to let a CAS compare the numbers taken, and find times unequal. */
  void noteComparison(long found, long expected, BiConsumer<Limit.Cause, String> limits) {
    if (isEqualityKnown(found, expected)) {
      return;
    } else if (dependsOnTime(found) && dependsOnTime(expected)) {
      limits.accept(Limit.Cause.TIME, "a CAS took two readings of the clock to differ");
    } else if (dependsOnTime(found) || dependsOnTime(expected)) {
      limits.accept(
          Limit.Cause.UNSUPPORTED, "a CAS that compares the clock with a number that it may show");
    } else {
      limits.accept(Limit.Cause.HIDDEN_CHOICE, decidedBy(is(found) ? found : expected));
    }
  }

  String decidedBy(long drawn) {
    return source(drawn) + " decided a branch or an address, and took only one of its values";
  }

  /** For a counterexample. */
  public String describe(long symbol) {
    return dependsOnTime(symbol) ? "a time" : taken(symbol) + " (" + source(symbol) + ")";
  }
}
