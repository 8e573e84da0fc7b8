package dev.jumpq.audit.code;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToIntBiFunction;

/** Pairs the items of two lists, keeping the order of both. */
final class Alignment {
  private Alignment() {}

  /**
   * The pairing with the highest total score, as indexes in {@code after} by those in {@code
   * before}. Two items that score 0 are never paired.
   */
  static <T> NavigableMap<Integer, Integer> of(
      List<T> before, List<T> after, ToIntBiFunction<T, T> score) {
    int[][] best = new int[before.size() + 1][after.size() + 1];
    for (int left = before.size() - 1; left >= 0; left--) {
      for (int right = after.size() - 1; right >= 0; right--) {
        int paired =
            best[left + 1][right + 1] + score.applyAsInt(before.get(left), after.get(right));
        best[left][right] =
            Math.max(paired, Math.max(best[left + 1][right], best[left][right + 1]));
      }
    }
    NavigableMap<Integer, Integer> pairs = new TreeMap<>();
    int left = 0;
    int right = 0;
    while (left < before.size() && right < after.size()) {
      int gain = score.applyAsInt(before.get(left), after.get(right));
      if (gain > 0 && best[left][right] == best[left + 1][right + 1] + gain) {
        pairs.put(left++, right++);
      } else if (best[left][right] == best[left + 1][right]) {
        left++;
      } else {
        right++;
      }
    }
    return pairs;
  }
}
