package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.vm.Limits;
import dev.jumpq.explorer.vm.Node;
import dev.jumpq.explorer.vm.Op;

/** The options of an operation that the search decides: 0 is the usual one, then -1, -2... */
final class Choices {
  private final Graph graph;
  private final Limits limits;
  private final Guards guards;
  private int faults;

  /**
   * For each thread, its second spurious return at one site, or 0. It is tried, since most loops
   * come back unchanged from it. If the thread gets anywhere, the search stops there with a limit.
   */
  private final int[] onTrial;

  /** For each thread, how often the JDK's own code has returned spuriously. */
  private final int[] spuriousInJdk;

  Choices(Graph graph, Limits limits, Guards guards) {
    this.graph = graph;
    this.limits = limits;
    this.guards = guards;
    onTrial = new int[graph.threads];
    spuriousInJdk = new int[graph.threads];
  }

  int lowest(int thread, Node node) {
    return switch (node.type) {
      case SPURIOUS -> mayReturnSpuriously(thread, node) ? -1 : 0;
      case FAULT -> thread != graph.arbiter && faults == 0 ? -1 : 0;
      case COMPARE -> 1 - guards.timeline(graph.size).signs(node.op).length;
      case SETTLE -> -1;
      case PICK -> 1 - (int) node.op.operand();
      default -> 0;
    };
  }

  /** The model lets the JDK's own waits and weak CASes do so once in each thread. */
  private boolean mayReturnSpuriously(int thread, Node node) {
    if (isJdks(node)) {
      return thread != graph.arbiter && !hasReturnedSpuriouslyInJdk(thread);
    } else if (onTrial[thread] != 0) {
      noteSpuriousLimit(thread);
    }
    return onTrial[thread] == 0;
  }

  boolean hasReturnedSpuriouslyInJdk(int thread) {
    return spuriousInJdk[thread] > 0;
  }

  boolean isOnTrial(int thread) {
    return onTrial[thread] != 0;
  }

  private static boolean isJdks(Node spurious) {
    return spurious.op.operand() == 1;
  }

  /** Whether the thread had already returned spuriously at the site where it has just done so. */
  private boolean repeatsAtItsSite(Event spurious) {
    for (int index = spurious.previous; index != 0; index = graph.events[index].previous) {
      Event event = graph.events[index];
      if (event.node().type == Op.Type.SPURIOUS
          && event.value != 0
          && event.node().op.access().equals(spurious.node().op.access())) {
        return true;
      }
    }
    return false;
  }

  void add(int thread, Node node, int option) {
    if (node.type == Op.Type.SETTLE) {
      ClockConstraints timeline = guards.timeline(graph.size);
      Event event = graph.add(thread, node, timeline.settle(node.op, option != 0));
      event.written = -option;
      event.settled = timeline.settled;
      return;
    }
    long value =
        switch (node.type) {
          case COMPARE -> guards.timeline(graph.size).signs(node.op)[-option];
          case DRAW -> node.op.operand();
          default -> -option;
        };
    Event event = graph.add(thread, node, value);
    event.written = -option;
    count(event, 1);
    if (node.type == Op.Type.SPURIOUS && option != 0 && repeatsAtItsSite(event)) {
      onTrial[thread] = event.index;
    }
  }

  private void count(Event choice, int change) {
    Node node = choice.node();
    if (choice.value != 0 && node.type == Op.Type.FAULT) {
      faults += change;
    } else if (choice.value != 0 && node.type == Op.Type.SPURIOUS && isJdks(node)) {
      spuriousInJdk[choice.thread] += change;
    }
  }

  void remove(Event event) {
    count(event, -1);
    if (onTrial[event.thread] == event.index) {
      onTrial[event.thread] = 0;
    }
  }

  /** Whether a thread's latest event, or its end, shows that a return on trial led somewhere. */
  boolean endsTrial(Event event, Node next) {
    boolean ends = onTrial[event.thread] != 0 && (event.effect || next.family == Op.Family.END);
    if (ends) {
      noteSpuriousLimit(event.thread);
    }
    return ends;
  }

  private void noteSpuriousLimit(int thread) {
    limits.add(
        Limit.Cause.LOOP,
        "a wait or weak CAS in a loop returned for no reason only once",
        graph.events[onTrial[thread]].node());
  }

  /**
   * Whether an event of the round that began at an index took a turn that cannot be taken for ever.
   * Time that had not run out will do so, but only if it grows from round to round.
   */
  boolean cannotRecur(Event event, int start) {
    Op op = event.node().op;
    return switch (op.type()) {
      case SPURIOUS, FAULT -> event.value != 0;
      case SETTLE, COMPARE ->
          hasTimeLeft(event)
              && guards.timeline(graph.size).growsWithRounds(op, event.thread, start);
      default -> false;
    };
  }

  private boolean hasTimeLeft(Event measure) {
    Op op = measure.node().op;
    return op.type() == Op.Type.SETTLE
        ? measure.written == 0
        : measure.written < guards.timeline(measure.index).signs(op).length - 1;
  }
}
