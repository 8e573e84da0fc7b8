package dev.jumpq.explorer.vm;

import java.util.List;
import java.util.TreeSet;

/**
 * Numbers the dereference chains that final fields guard. A chain is a set of marks: a freeze's
 * number if the reference was reached through one of its final fields, and the number negated if
 * the reference leaked before that freeze. Chain 0 is empty.
 */
final class Chains {
  private final Numbering<List<Integer>, List<Integer>> chains =
      new Numbering<>(Ref.CHAINS, "chains of final fields");

  Chains() {
    numberOf(List.of());
  }

  List<Integer> marks(int chain) {
    return chains.get(chain);
  }

  int with(int chain, int mark) {
    TreeSet<Integer> marks = new TreeSet<>(marks(chain));
    marks.add(mark);
    return numberOf(List.copyOf(marks));
  }

  private int numberOf(List<Integer> marks) {
    return chains.numberOf(marks, number -> marks);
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
