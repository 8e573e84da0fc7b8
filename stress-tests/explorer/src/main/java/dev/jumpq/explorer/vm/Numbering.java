package dev.jumpq.explorer.vm;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** Gives each key a value, and numbers the values from 0. Only a new key takes the lock. */
final class Numbering<K, V> {
  private final Map<K, Integer> numbers = new ConcurrentHashMap<>();
  private final int capacity;
  private final String what;
  private volatile Object[] values = new Object[16];
  private volatile int size;

  /** {@code what} names the values, in the plural. */
  Numbering(int capacity, String what) {
    this.capacity = capacity;
    this.what = what;
  }

  /** For a new key, {@code maker} is given the number and makes the value. */
  int numberOf(K key, IntFunction<V> maker) {
    Integer known = numbers.get(key);
    return known != null ? known : add(key, maker);
  }

  V valueOf(K key, IntFunction<V> maker) {
    return get(numberOf(key, maker));
  }

  private synchronized int add(K key, IntFunction<V> maker) {
    Integer known = numbers.get(key);
    if (known != null) {
      return known;
    }
    int number = size;
    if (number == capacity) {
      throw new Unsupported("more than " + capacity + " " + what);
    }
    Object[] grown = number < values.length ? values : Arrays.copyOf(values, 2 * number);
    grown[number] = maker.apply(number);
    // A thread can learn the number only after the value is in place.
    values = grown;
    size = number + 1;
    numbers.put(key, number);
    return number;
  }

  @SuppressWarnings("unchecked") // Only add fills the array.
  V get(int number) {
    return (V) values[number];
  }

  int size() {
    return size;
  }
}
