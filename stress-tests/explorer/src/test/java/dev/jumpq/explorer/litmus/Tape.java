package dev.jumpq.explorer.litmus;

import dev.jumpq.explorer.litmus.MemoryEvent.Request;
import dev.jumpq.explorer.litmus.MemoryEvent.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Answers a thread's requests from the events that it already has. Past them it halts the thread,
 * or, in a probe for a hang, answers with the latest values and with nothing spurious.
 *
 * <p>It also ends loops. If a thread returns to a point with the same registers and has changed
 * nothing since, then the events in between can be taken out of the execution. That only removes
 * constraints, so the shorter execution is allowed too, and ends in the same way.
 */
final class Tape {
  /** Why a thread stopped before its end. */
  enum Reason {
    /** It needs one more event. */
    PENDING,
    /** It came back to where it was, and changed nothing on the way. */
    IDLE,
    /** An earlier choice has proved wrong. */
    REFUTED,
    /** In a probe: it blocks. */
    BLOCKED,
    /** In a probe: it does something, after which the execution is probed again. */
    MOVES
  }

  /** Unwinds a thread. */
  static final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    final Reason reason;

    Halt(Reason reason) {
      super(null, null, false, false);
      this.reason = reason;
    }
  }

  private record Visit(Statement point, Object registers, Set<String> monitors) {}

  private final List<MemoryEvent> events;
  private final @Nullable ToIntFunction<String> latest;
  private final List<Visit> visits = new ArrayList<>();
  private int position;
  private @Nullable Request pending;

  /** With the latest value of each location it is a probe. */
  Tape(List<MemoryEvent> events, @Nullable ToIntFunction<String> latest) {
    this.events = events;
    this.latest = latest;
  }

  @Nullable Request pending() {
    return pending;
  }

  int position() {
    return position;
  }

  /** Whether the last answer lay past the thread's events. */
  boolean isProbing() {
    return position > events.size();
  }

  MemoryEvent perform(Request request) {
    if (position < events.size()) {
      return events.get(position++);
    }
    if (latest == null) {
      pending = request;
      throw new Halt(Reason.PENDING);
    }
    if (position == events.size()) {
      // Earlier rounds may have read stale values, so coming back to them proves no hang.
      visits.clear();
    }
    int seen = request.sort().reads() ? latest.applyAsInt(request.place().location()) : 0;
    if (!request.accepts().test(seen)) {
      throw new Halt(Reason.BLOCKED);
    }
    return new MemoryEvent(0, position++, request, null, seen, request.change().apply(seen));
  }

  /** Performs an access, and notes if it changed memory. An update to the same value does not. */
  MemoryEvent access(Request request) {
    MemoryEvent event = perform(request);
    if (event.writes() && (!event.reads() || event.written != event.seen)) {
      progress();
    }
    return event;
  }

  /** Tries both answers. A probe gets false. */
  boolean choose() {
    return perform(Request.of(Sort.CHOICE, Strength.PLAIN, MemoryEvent.Place.NOWHERE)).seen == 1;
  }

  /** Notes that the thread did something that cannot be taken out of the execution. */
  void progress() {
    endProbe(Reason.MOVES);
    visits.clear();
  }

  void endProbe(Reason reason) {
    if (isProbing()) {
      throw new Halt(reason);
    }
  }

  /** Halts the thread if it was at this point, with these registers, since its last progress. */
  void visit(Statement point, Object registers, Set<String> monitors) {
    for (Visit visit : visits) {
      if (visit.point == point && visit.registers.equals(registers)) {
        throw new Halt(Reason.IDLE);
      }
    }
    visits.add(new Visit(point, registers, Set.copyOf(monitors)));
  }

  /** To let go of a monitor lets others in, which is progress since any visit that held it. */
  void released(String monitor) {
    visits.removeIf(visit -> visit.monitors.contains(monitor));
  }

  /** The writes that the events since a position read. */
  List<@Nullable MemoryEvent> sources(int from) {
    return events.subList(from, position).stream().map(event -> event.source).toList();
  }
}
