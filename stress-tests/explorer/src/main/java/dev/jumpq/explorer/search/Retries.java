package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a failed attempt that does not lead back to the state in which it began. A loop may
 * make its first read at a site of its own. And a CAS loop that fills in a new node makes those
 * writes before its first attempt, so the failed round seems to have an effect.
 *
 * <p>The thread is run again without that attempt, on the values that it has read since. If it
 * comes to the same state, and leaves the same contents in its objects, then the execution without
 * the attempt ends alike. Only a racy reader could see a value that the attempt wrote and the next
 * one replaced, so the {@link Machine} gives this reduction up if it meets one.
 */
final class Retries {
  /** Bounds the walk back from each read of a long loop that only reads. */
  private static final int LONGEST_ATTEMPT = 32;

  /** Bounds the starts that are tried for an attempt, each of which may run the thread again. */
  private static final int MOST_STARTS = 256;

  private final Graph graph;
  private final Machine machine;
  private final boolean tellsSitesApart;

  // The private writes of the thread as it ran, and as it runs without the round.
  private final List<Op> made = new ArrayList<>();
  private final List<Op> needed = new ArrayList<>();

  /** A round with a failed CAS, or a spurious failure. */
  record Attempt(Event first, Event failure, Event last) {}

  Retries(Graph graph, Machine machine) {
    this.graph = graph;
    this.machine = machine;
    tellsSitesApart = machine.options.tellsSitesApart();
  }

  /**
   * An earlier read that would have led the thread to {@code next}, had it seen what the latest
   * event did; null if there is none, or if the thread has written since.
   */
  @Nullable Event supersededRead(Event latest, Node next, int epoch) {
    if (!latest.reads() || latest.writes || graph.cell(latest.location).top == 0) {
      return null;
    }
    Event read = earlier(latest);
    for (int length = 0;
        length < LONGEST_ATTEMPT && isPassive(read, epoch) && !isPrivate(read.node());
        length++) {
      if (read.value != latest.value
          && standsInFor(read.node(), latest.node())
          && machine.next(read.node(), latest.value).equals(next)) {
        return read;
      }
      read = earlier(read);
    }
    return null;
  }

  /** Whether a read orders memory as a read or a failed CAS at another site does. */
  private boolean standsInFor(Node read, Node later) {
    return read.type == Op.Type.READ
        && (later.type == Op.Type.READ || later.type == Op.Type.CAS)
        && read.location == later.location
        && read.mode == later.mode
        && read.mode != Mode.PLAIN
        && (!(read.guarded || later.guarded) || read.op.guards().equals(later.op.guards()))
        && read.op.isStrongerOnHotSpot() == later.op.isStrongerOnHotSpot()
        && !tellsSitesApart;
  }

  private boolean areSame(Node first, Node again) {
    return (first.opHash == again.opHash && first.op.equals(again.op) && !isPrivate(first))
        || standsInFor(first, again);
  }

  /**
   * The thread's last failed attempt, if nothing has been published since, and the thread would
   * stand where it does without it.
   */
  @Nullable Attempt needlessAttempt(
      Event latest, Node next, int epoch, Predicate<Attempt> cannotRecur) {
    if (isPrivate(next)) {
      return null;
    }
    Event failure = latest;
    for (int length = 0; !isFailure(failure, epoch); failure = earlier(failure)) {
      if (!isPassive(failure, epoch)
          || (!isPrivate(failure.node()) && ++length > LONGEST_ATTEMPT)) {
        return null;
      }
    }
    // Any operation from the failure on may start the next attempt.
    Node resumption = next;
    for (Event last = latest;
        last.index >= Math.max(epoch, failure.previous);
        last = earlier(last)) {
      Event first = last.index < failure.index ? last : failure;
      for (int starts = 0;
          starts < MOST_STARTS && isPassive(first, epoch);
          starts++, first = earlier(first)) {
        Attempt attempt =
            areSame(first.node(), resumption) ? new Attempt(first, failure, last) : null;
        if (attempt != null && cannotRecur.test(attempt) && isNeedless(attempt, next)) {
          return attempt;
        }
      }
      resumption = last.node();
    }
    return null;
  }

  private Event earlier(Event event) {
    return graph.events[event.previous];
  }

  private static boolean isPrivate(Node node) {
    return node.op.privacy() != Op.Privacy.SHARED;
  }

  private static boolean isFailure(Event event, int epoch) {
    return event.index >= epoch
        && (event.node().type == Op.Type.CAS
            ? !event.writes
            : event.node().type == Op.Type.SPURIOUS && event.value != 0);
  }

  /** Whether nothing outside its thread can depend on an event. */
  private static boolean isPassive(Event event, int epoch) {
    return event.index >= epoch
        && (isPrivate(event.node())
            || switch (event.node().type) {
              case READ, CAS, FENCE, SPURIOUS -> !event.writes;
              default -> false;
            });
  }

  /** Whether the thread would stand where it does, had it left the attempt out. */
  private boolean isNeedless(Attempt attempt, Node next) {
    made.clear();
    needed.clear();
    Node other = attempt.first.node();
    int thread = attempt.first.thread;
    for (int index = attempt.first.index; index <= graph.last[thread]; index++) {
      Event event = graph.events[index];
      if (event.thread == thread && isPrivate(event.node())) {
        made.add(event.node().op);
      } else if (event.thread == thread && index > attempt.last.index) {
        other = pastPrivateWrites(other);
        if (!areSame(other, event.node())) {
          return false;
        }
        other = machine.next(other, event.value);
      }
    }
    other = pastPrivateWrites(other);
    if (!other.op.equals(next.op)) {
      return false;
    }
    Node.Settled ran = machine.settle(next);
    Node.Settled rerun = machine.settle(other);
    made.addAll(ran.writes());
    needed.addAll(rerun.writes());
    return ran.node().equals(rerun.node()) && leaveSameContents(attempt, other);
  }

  private Node pastPrivateWrites(Node from) {
    Node node = from;
    for (; isPrivate(node); node = machine.next(node, 0)) {
      needed.add(node.op);
    }
    return node;
  }

  /**
   * Each write that was made in excess must be to garbage, or be plain and have a twin that stays:
   * a write that races whenever it does.
   */
  private boolean leaveSameContents(Attempt attempt, Node rerun) {
    int unmatched = needed.size();
    for (int index = made.size() - 1; index >= 0; index--) {
      Op write = made.get(index);
      if (unmatched > 0 && areAlike(write, needed.get(unmatched - 1))) {
        unmatched--;
      } else if (write.type() != Op.Type.FREEZE && rerun.knows(write.location())) {
        if (!isPlainWrite(write)
            || (needed.subList(unmatched, needed.size()).stream()
                    .noneMatch(later -> later.location().equals(write.location()))
                && !wasMadeJustBefore(attempt, write))) {
          return false;
        }
        machine.assumeNoRace(write.location());
      }
    }
    return unmatched == 0;
  }

  /** Whether the thread made the same write before the attempt, and has ordered nothing since. */
  private boolean wasMadeJustBefore(Attempt attempt, Op write) {
    for (Event event = graph.lastOf(attempt.first.thread);
        isPassive(event, 1) && (event.reads() ? !event.writes : isPlainWrite(event.node().op));
        event = earlier(event)) {
      if (event.index < attempt.first.index && areAlike(event.node().op, write)) {
        return made.stream().allMatch(Retries::isPlainWrite);
      }
    }
    return false;
  }

  private static boolean isPlainWrite(Op op) {
    return op.type() == Op.Type.WRITE && op.access().mode == Mode.PLAIN;
  }

  private static boolean areAlike(Op one, Op other) {
    return one.type() == other.type()
        && one.access().equals(other.access())
        && one.location().equals(other.location())
        && one.operand() == other.operand();
  }
}
