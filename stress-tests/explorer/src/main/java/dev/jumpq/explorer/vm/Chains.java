package dev.jumpq.explorer.vm;

import java.util.List;
import java.util.TreeSet;

/**
 * Numbers the dereference chains that final fields guard. A chain is a set of marks: a freeze's
 * number if the reference was reached through one of its final fields, and the number negated if
 * the reference leaked before that freeze. Chain 0 is empty.
 *
 * <p>A dereference chain lies within one thread (JLS 17.5.1). So a thread that is handed a
 * reference gets its leaks, but none of its guards.
 */
final class Chains {
  private static final int NOBODY = -1;

  /** {@code reader} is the thread that read the final fields, if any. */
  private record Chain(int reader, List<Integer> marks) {}

  private final Numbering<Chain, Chain> chains =
      new Numbering<>(Ref.CHAINS, "chains of final fields");

  Chains() {
    Chain empty = new Chain(NOBODY, List.of());
    chains.numberOf(empty, number -> empty);
  }

  /** The marks that hold for a thread, in ascending order. */
  List<Integer> marks(int chain, int thread) {
    Chain known = chains.get(chain);
    return known.reader == thread || known.reader == NOBODY
        ? known.marks
        : known.marks.stream().filter(mark -> mark < 0).toList();
  }

  int with(int chain, List<Integer> added, int thread) {
    TreeSet<Integer> marks = new TreeSet<>(marks(chain, thread));
    marks.addAll(added);
    Chain joined = new Chain(marks.higher(0) == null ? NOBODY : thread, List.copyOf(marks));
    return chains.numberOf(joined, number -> joined);
  }

  /** A reference that a thread has read, with the marks of the chain that led to the read. */
  long extend(long ref, int chain, int thread) {
    return Ref.chain(ref) == 0 && chain == 0
        ? ref
        : Ref.of(Ref.id(ref), with(Ref.chain(ref), marks(chain, thread), thread));
  }
}
