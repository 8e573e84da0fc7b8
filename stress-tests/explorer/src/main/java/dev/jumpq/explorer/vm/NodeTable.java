package dev.jumpq.explorer.vm;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Gives equal states one node, and holds a bounded number of bytes. When it is full, the nodes that
 * the search has come back to since the last time stay, with the edges among them.
 */
final class NodeTable {
  private final Map<Node, Node> nodes = new ConcurrentHashMap<>();
  private final long capacity;
  private final LongAdder bytes = new LongAdder();
  private final Lock sweeping = new ReentrantLock();
  private volatile boolean evicted;

  NodeTable(long capacity) {
    this.capacity = capacity;
  }

  /** The node that equals a new one, which is the new one itself if there was none. */
  Node intern(Node candidate) {
    long used = bytes.sum();
    if (used >= capacity && maySweep(used)) {
      try {
        evict();
      } finally {
        sweeping.unlock();
      }
    }
    Node known = nodes.putIfAbsent(candidate, candidate);
    if (known != null) {
      return known;
    }
    bytes.add(candidate.bytes);
    return candidate;
  }

  /** The other workers go on during a sweep, unless they get an eighth ahead of it. */
  private boolean maySweep(long used) {
    if (used < capacity + capacity / 8) {
      return sweeping.tryLock();
    }
    sweeping.lock();
    return true;
  }

  private void evict() {
    if (bytes.sum() < capacity) {
      return;
    }
    evicted = true;
    // A quarter always goes, so that a full table does not sweep at every step.
    long room = capacity - capacity / 4;
    for (Node node : List.copyOf(nodes.keySet())) {
      if (!node.takeUse() || (room -= node.bytes) < 0) {
        bytes.add(-node.bytes);
        nodes.remove(node);
        node.evict();
      }
    }
    nodes.keySet().forEach(Node::dropEdgesToEvicted);
  }

  /** Whether some edge that the search has followed may be forgotten. */
  boolean hasEvicted() {
    return evicted;
  }
}
