package dev.jumpq.explorer.search;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One decision on the path of a {@link Systematic} search, which reuses these objects. */
final class Level {
  /** The choice that makes no move, and leaves the thread waiting for a newer write. */
  static final int POSTPONE = Integer.MIN_VALUE;

  /** The one choice where no thread moves and a guard runs out. */
  static final int EXPIRE = Integer.MAX_VALUE;

  int thread;
  int choice;

  /** The usual option. Those still to try run from {@code next} down to {@code lowest}. */
  int highest;

  int next;
  int lowest;

  /** Whether the options are taken in reverse, so that the usual one lets most time pass. */
  boolean runsOut;

  /** The depth of the first level of its segment, and the index of that level's event. */
  int head;

  int start;

  /** Whether its segment is one that leaves the thread waiting for good. */
  boolean closing;

  /** The location that it reads, or 0 once it has asked for the writes that it might wait for. */
  int awaits;

  /** Whether its choice is the last of the segment. */
  boolean endsSegment;

  /** What its thread has acquired before the choice, as in a {@link Prospect}. */
  long origins;

  // These describe the segment up to the choice, and including it.

  /** Whether it has read a write that is newer than the thread's postponement. */
  boolean fresh;

  /** Whether every option was the usual one. */
  boolean usual;

  /** Whether an option let more time pass than the usual one. */
  boolean late;

  /** Its first shared write, or 0. */
  int firstWrite;

  // These belong to a head, and cover every course of the segment that has been tried.

  boolean worthPostponing;
  long reads;

  /** Whether some course may wait for good. */
  boolean mayHang;

  /** Whether no other thread can move before it, so that waiting can only end in a hang. */
  boolean alone;

  /** Whether some course was kept. */
  boolean ledOn;

  /** In the time of the {@link Announcements}. */
  long opened;

  // So do these, which are for the {@link Merger}.

  /** Whether an equal state has been searched. */
  boolean known;

  final Prospect prospect = new Prospect();

  /**
   * The first event that the search below has {@link Execution#dependOn depended on}. It is 0 for a
   * head that was opened before merging began.
   */
  int dependsOn;

  long movesBefore;
  long executionsBefore;

  /** The state's description for a group, if it has been looked up. */
  KnownStates.@Nullable Group group;

  @Nullable ByteBuffer description;

  Guards.@Nullable Expiry expiry;

  /** Set once the level's other branches are tasks. */
  Tasks.@Nullable Fork fork;
}
