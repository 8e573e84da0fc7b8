package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A thread paused before an operation. Safe to read from any thread without a lock. */
public final class Node {
  /** Most reads return a few values, and a list finds those faster than a map. */
  private static final int MOST_LISTED_EDGES = 12;

  private static final AtomicLong SERIALS = new AtomicLong();

  private record Edge(long value, Node target, @Nullable Edge next) {}

  /**
   * A thread with no delayed writes.
   *
   * @param writes those that it had to make for that
   * @param node only for comparing, since it has forgotten which objects the search has seen
   */
  public record Settled(List<Op> writes, Node node) {}

  public final Op op;

  /** A positive number that no other node has, which names it without keeping it in memory. */
  public final long serial = SERIALS.incrementAndGet();

  /** Copies of what the search asks at every step. */
  public final Op.Type type;

  public final Op.Family family;
  public final int location;
  public final Mode mode;
  public final int opHash;
  public final boolean guarded;

  public final boolean reads;

  /** Whether it may write where another thread can read. */
  public final boolean mayPublish;

  /** Whether it is an access or fence that the code or a policy made more than plain. */
  public final boolean ordered;

  /** Whether any frame is inside a loop, so that the thread could come here again. */
  public final boolean inLoop;

  /** Whether it is a slot that waits for the program to start a thread in it. */
  public final boolean dormant;

  /** Whether it may wait here for ever with no hang, as a daemon or an idle worker does. */
  public final boolean background;

  final ThreadState state;

  /** Roughly what it takes of the heap, without what it shares with the node before it. */
  final int bytes;

  private final int hash;

  // Whoever follows an edge must see the objects that were named on the way to its target.
  private volatile @Nullable Edge edges;
  private int listed;
  private volatile @Nullable Map<Long, Node> furtherEdges;

  volatile @Nullable Settled settled;

  /** Whether an edge has been followed lately. It is racy, and only guides eviction. */
  private boolean used;

  private volatile boolean evicted;

  Node(ThreadState state) {
    this.state = state;
    op = state.pending.get(0);
    type = op.type();
    family = type.family;
    location = op.location().id;
    mode = op.access().mode;
    opHash = (op.access().id * 31 + location) * 31 + state.thread;
    guarded = !op.guards().isEmpty();
    reads = family == Op.Family.READ || family == Op.Family.UPDATE;
    mayPublish =
        (family == Op.Family.WRITE || family == Op.Family.UPDATE)
            && op.privacy() == Op.Privacy.SHARED;
    ordered =
        op.access().site.kind() != Site.SiteType.OTHER
            && family != Op.Family.CHOICE
            && (family == Op.Family.UPDATE
                || op.access().site.mode() != Mode.PLAIN
                || mode != Mode.PLAIN);
    inLoop = state.inLoop();
    dormant = type == Op.Type.AWAIT && op.location().slot == ThreadPrimitives.START;
    background = state.isBackground();
    bytes = state.ownBytes();
    hash = state.hashCode();
  }

  @Nullable Node follow(long value) {
    Node target = lookUp(value);
    // A store at every step would take the cache line from the other workers.
    if (target != null && !used) {
      used = true;
    }
    return target;
  }

  private @Nullable Node lookUp(long value) {
    for (Edge edge = edges; edge != null; edge = edge.next) {
      if (edge.value == value) {
        return edge.target;
      }
    }
    Map<Long, Node> further = furtherEdges;
    return further == null ? null : further.get(value);
  }

  /** An evicted node gets no edges, since no sweep would ever drop them. */
  synchronized void connect(long value, Node target) {
    if (evicted || lookUp(value) != null) {
      return;
    } else if (listed < MOST_LISTED_EDGES) {
      edges = new Edge(value, target, edges);
      listed++;
      return;
    }
    Map<Long, Node> further = furtherEdges == null ? new ConcurrentHashMap<>() : furtherEdges;
    further.put(value, target);
    furtherEdges = further;
  }

  /** The values that the operation has returned so far, and where they led. */
  synchronized Map<Long, Node> successors() {
    Map<Long, Node> successors = new HashMap<>(furtherEdges == null ? Map.of() : furtherEdges);
    for (Edge edge = edges; edge != null; edge = edge.next) {
      successors.put(edge.value, edge.target);
    }
    return successors;
  }

  /** Whether the thread may yet use the clock reading that it made earlier under a serial. */
  public boolean keepsReading(int serial, Symbols symbols) {
    return !(type == Op.Type.CLOCK && op.operand() == serial)
        && state.readingsInUse(symbols).get(serial);
  }

  /** Whether the thread has ever had the object, which must be its own, that a location is in. */
  public boolean knows(Location location) {
    return state.heap.hasNamed(location.object);
  }

  /** Whether it is inside a back-off, which a search that forgets counters does not run. */
  public boolean backsOff() {
    return state.frame().inBackOff();
  }

  /** Says whether the search has come back to it since the last call. */
  boolean takeUse() {
    boolean wasUsed = used;
    used = false;
    return wasUsed;
  }

  synchronized void evict() {
    evicted = true;
    disconnect();
  }

  synchronized void dropEdgesToEvicted() {
    Map<Long, Node> kept = successors();
    kept.values().removeIf(target -> target.evicted);
    disconnect();
    kept.forEach(this::connect);
  }

  private void disconnect() {
    edges = null;
    listed = 0;
    furtherEdges = null;
    settled = null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Node node && hash == node.hash && state.equals(node.state));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
