package dev.jumpq.explorer.litmus;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** A binary relation on a few events, as a row of bits for each. */
final class Relation {
  static final int MOST_EVENTS = Long.SIZE;

  private final long[] rows;

  private Relation(long[] rows) {
    this.rows = rows;
  }

  static <T> Relation of(List<T> events, BiPredicate<T, T> holds) {
    long[] rows = new long[events.size()];
    for (int a = 0; a < rows.length; a++) {
      for (int b = 0; b < rows.length; b++) {
        rows[a] |= holds.test(events.get(a), events.get(b)) ? 1L << b : 0;
      }
    }
    return new Relation(rows);
  }

  /** Relates each event that passes the test to itself. */
  static <T> Relation on(List<T> events, Predicate<T> holds) {
    long[] rows = new long[events.size()];
    for (int a = 0; a < rows.length; a++) {
      rows[a] = holds.test(events.get(a)) ? 1L << a : 0;
    }
    return new Relation(rows);
  }

  Relation or(Relation other) {
    long[] result = rows.clone();
    for (int a = 0; a < rows.length; a++) {
      result[a] |= other.rows[a];
    }
    return new Relation(result);
  }

  Relation minus(Relation other) {
    long[] result = rows.clone();
    for (int a = 0; a < rows.length; a++) {
      result[a] &= ~other.rows[a];
    }
    return new Relation(result);
  }

  Relation and(Relation other) {
    return minus(minus(other));
  }

  Relation then(Relation other) {
    long[] result = new long[rows.length];
    for (int a = 0; a < rows.length; a++) {
      for (long rest = rows[a]; rest != 0; rest &= rest - 1) {
        result[a] |= other.rows[Long.numberOfTrailingZeros(rest)];
      }
    }
    return new Relation(result);
  }

  /** Zero steps or one. */
  Relation optional() {
    long[] result = rows.clone();
    for (int a = 0; a < rows.length; a++) {
      result[a] |= 1L << a;
    }
    return new Relation(result);
  }

  /** One step or more. */
  Relation repeated() {
    long[] result = rows.clone();
    for (int via = 0; via < rows.length; via++) {
      for (int a = 0; a < rows.length; a++) {
        result[a] |= (result[a] >>> via & 1) == 0 ? 0 : result[via];
      }
    }
    return new Relation(result);
  }

  boolean isIrreflexive() {
    for (int a = 0; a < rows.length; a++) {
      if ((rows[a] >>> a & 1) != 0) {
        return false;
      }
    }
    return true;
  }
}
