package dev.jumpq.explorer.litmus;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A step of a thread in one of the reference's executions. Events are compared by identity. */
final class MemoryEvent {
  /** Stands for no event where an index in a thread is expected. */
  static final int NO_EVENT = -1;

  /** The sorts of step. */
  enum Sort {
    READ,
    WRITE,
    UPDATE,
    FENCE,
    /** The freeze of a final field. */
    FREEZE,
    /** A free choice between the values 0 and 1. */
    CHOICE;

    boolean reads() {
      return this == READ || this == UPDATE;
    }
  }

  /**
   * Where an access goes.
   *
   * @param address the index of the read that gave the reference through which it goes
   * @param unshared whether no other thread can reach the location yet
   */
  record Place(String location, int address, boolean unshared) {
    static final Place NOWHERE = named("");

    static Place named(String location) {
      return new Place(location, NO_EVENT, false);
    }
  }

  /**
   * What a thread asks to do next.
   *
   * @param data the index of the read that gave the reference which it writes
   * @param accepts the values that it can read; on any other it blocks
   * @param change the value to write, or null for none, given the value read
   */
  record Request(
      Sort sort,
      Strength strength,
      Place place,
      int data,
      IntPredicate accepts,
      IntFunction<@Nullable Integer> change) {

    static Request of(Sort sort, Strength strength, Place place) {
      return of(sort, strength, place, old -> null);
    }

    static Request of(
        Sort sort, Strength strength, Place place, IntFunction<@Nullable Integer> change) {
      return new Request(sort, strength, place, NO_EVENT, old -> true, change);
    }
  }

  final int thread;
  final int index;
  final Request request;

  /** The write that it read; null for the default value, or if it does not read. */
  final @Nullable MemoryEvent source;

  /** The value that it read or chose. */
  final int seen;

  final @Nullable Integer written;

  /** Its place among the writes of its location, from 1. It grows as writes are put before it. */
  int rank;

  MemoryEvent(
      int thread,
      int index,
      Request request,
      @Nullable MemoryEvent source,
      int seen,
      @Nullable Integer written) {
    this.thread = thread;
    this.index = index;
    this.request = request;
    this.source = source;
    this.seen = seen;
    this.written = written;
  }

  Place place() {
    return request.place();
  }

  /** The rank of the write that it read. The default value has rank 0. */
  int sourceRank() {
    return source == null ? 0 : source.rank;
  }

  boolean is(Sort sort) {
    return request.sort() == sort;
  }

  boolean is(Strength strength) {
    return request.strength() == strength;
  }

  boolean reads() {
    return request.sort().reads();
  }

  boolean writes() {
    return written != null;
  }

  boolean acquires() {
    return (reads() || is(Sort.FENCE)) && (is(Strength.ACQUIRE) || is(Strength.VOLATILE));
  }

  boolean releases() {
    return (writes() || is(Sort.FENCE)) && (is(Strength.RELEASE) || is(Strength.VOLATILE));
  }

  /** An update is one atomic instruction, so it is at least opaque, even if it fails. */
  boolean isPlain() {
    return is(Strength.PLAIN) && !is(Sort.UPDATE);
  }
}
