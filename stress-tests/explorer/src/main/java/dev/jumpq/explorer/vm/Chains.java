package dev.jumpq.explorer.vm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Numbers the dereference chains that final fields guard. A chain is a set of marks: a freeze's
 * number if the reference was reached through one of its final fields, and the number negated if
 * the reference leaked before that freeze. Chain 0 is empty.
 */
final class Chains {
  private final List<List<Integer>> chains = new ArrayList<>(List.of(List.of()));
  private final Map<List<Integer>, Integer> numbers = new HashMap<>();

  List<Integer> marks(int chain) {
    return chains.get(chain);
  }

  int with(int chain, int mark) {
    TreeSet<Integer> marks = new TreeSet<>(marks(chain));
    marks.add(mark);
    return numbers.computeIfAbsent(
        List.copyOf(marks),
        added -> {
          if (chains.size() == Ref.LIMIT) {
            throw new Unsupported("more than " + Ref.LIMIT + " chains of final fields");
          }
          chains.add(added);
          return chains.size() - 1;
        });
  }

  /** The reference with the chain's marks added to its own. */
  long extend(long ref, int chain) {
    int joined = Ref.chain(ref);
    for (int mark : marks(chain)) {
      joined = with(joined, mark);
    }
    return Ref.of(Ref.id(ref), joined);
  }
}
