package dev.jumpq.harness.lockstep;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Ways through a queue's states. A walk is a list of runs: so many offers for a positive number,
 * and so many polls for a negative one.
 */
final class Walks {
  private static final int RUNS = 8;

  private Walks() {}

  /** Through growth to full and past it, to empty and past it, and once more in the used queue. */
  static List<Integer> fillAndEmpty(int top) {
    return List.of(top + 2, -top - 2, top + 2, -top / 2, top / 2 + 1);
  }

  /** Goes round the first ring several times without growing, then grows from where it stands. */
  static List<Integer> wrapThenGrow(int chunk, int top) {
    List<Integer> runs = new ArrayList<>();
    for (int lap = 0; lap < 2 * chunk + 1; lap++) {
      runs.addAll(List.of(chunk - 1, 1 - chunk));
    }
    runs.add(top + 1);
    return runs;
  }

  /** Every way to stop after some offers and some polls, and then fill the queue. */
  static List<List<Integer>> staircase(int top) {
    List<List<Integer>> walks = new ArrayList<>();
    for (int offers = 1; offers <= top; offers++) {
      for (int polls = 1; polls <= offers; polls++) {
        walks.add(List.of(offers, -polls, top + 1));
      }
    }
    return walks;
  }

  /** Short and long runs by turns, and then to full. */
  static List<Integer> random(Random random, int top) {
    List<Integer> runs = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      int length = 1 + random.nextInt(1 + random.nextInt(top));
      runs.add(run % 2 == 0 ? length : -length);
    }
    runs.add(top + 1);
    return runs;
  }
}
