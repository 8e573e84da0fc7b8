package dev.jumpq.harness.history;

import java.util.Arrays;

/** A small set of calls in no order, with constant-time changes. */
final class CallSet {
  private final int[] placeOf;
  private int[] members = new int[16];
  private int size;

  /** Sets that never hold the same call may share {@code placeOf}, which has a slot per call. */
  CallSet(int[] placeOf) {
    this.placeOf = placeOf;
  }

  int size() {
    return size;
  }

  int get(int place) {
    return members[place];
  }

  void add(int call) {
    if (size == members.length) {
      members = Arrays.copyOf(members, size * 2);
    }
    placeOf[call] = size;
    members[size++] = call;
  }

  /** Moves the last member into the gap, so a loop that removes must run backwards. */
  void remove(int call) {
    int last = members[--size];
    members[placeOf[call]] = last;
    placeOf[last] = placeOf[call];
  }
}
