package dev.jumpq.harness.soak;

import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.Spliterator;

/** One walk over a queue that is in use, and the verdict on what the iterator showed. */
final class Iteration {
  static final String SHOWN = "elements iterated";

  private static final String HOW = "the iterator showed";

  private final Target target;
  private final Deliveries deliveries;
  private final int[] acceptedBefore;
  private final int[] latest;
  private final List<Element> shown = new ArrayList<>();

  private Iteration(Target target) {
    this.target = target;
    deliveries = target.deliveries();
    acceptedBefore = new int[target.setup().producers()];
    Arrays.setAll(acceptedBefore, deliveries::accepted);
    latest = new int[acceptedBefore.length];
    Arrays.fill(latest, -1);
  }

  /**
   * Whether the queue declares an iterator that is weakly consistent and keeps the order. {@link
   * java.util.Collection} itself promises neither.
   */
  static boolean isOrderly(Queue<?> queue) {
    return queue.spliterator().hasCharacteristics(Spliterator.ORDERED | Spliterator.CONCURRENT);
  }

  /** Returns the number of elements shown. */
  static int walk(Target target, Pace pace) {
    Iteration iteration = new Iteration(target);
    int stepsToPause = pace.batch() - 1;
    for (Object found : target.queue()) {
      iteration.see(found);
      if (--stepsToPause == 0) {
        pace.breathe();
      }
    }
    iteration.findGaps();
    return iteration.shown.size();
  }

  /**
   * Looks for foreign objects only, and returns the number of steps. With so little else to do, the
   * thread is nearly always inside the iterator when it loses its CPU.
   */
  static int skim(Target target) {
    int steps = 0;
    for (Object found : target.queue()) {
      target.deliveries().identify(found, Breach.SHOWN_FOREIGN, HOW);
      steps++;
    }
    return steps;
  }

  private void see(Object found) {
    Element element = deliveries.identify(found, Breach.SHOWN_FOREIGN, HOW);
    if (element == null) {
      return;
    }
    int before = latest[element.producer];
    if (element.sequence <= before) {
      String where = element.sequence == before ? "twice" : "after its element " + before;
      target.breaches().add(Breach.SHOWN_ORDER, "the iterator showed " + element + " " + where);
    } else {
      latest[element.producer] = element.sequence;
    }
    // An iterator that never ends is a stall, and must not fill the heap first.
    if (shown.size() < target.setup().mostElements()) {
      shown.add(element);
    }
  }

  private void findGaps() {
    VarHandle.fullFence();
    int[] first = new int[latest.length];
    // The consumer may have removed one element that it has not yet entered.
    Arrays.setAll(first, producer -> deliveries.reached(producer) + 1);
    BitSet[] present = new BitSet[latest.length];
    Arrays.setAll(present, producer -> new BitSet());
    for (Element element : shown) {
      if (element.sequence >= first[element.producer]) {
        present[element.producer].set(element.sequence - first[element.producer]);
      }
    }
    for (int producer = 0; producer < latest.length; producer++) {
      int missing = first[producer] + present[producer].nextClearBit(0);
      if (missing < acceptedBefore[producer]) {
        String name = Element.name(producer, missing);
        target
            .breaches()
            .add(
                Breach.NOT_SHOWN, "the iterator left out " + name + ", which was there throughout");
      }
    }
  }
}
