package dev.jumpq.explorer;

import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * What an exploration found. A violation is real whatever the coverage; the lack of one means only
 * as much as the coverage and the blind spots allow.
 *
 * @param limits why the coverage is not {@link Coverage#EXHAUSTIVE}, a line for each cause
 * @param executions consistent executions that ran to their end, hangs included
 * @param outcomes sorted by id; declared outcomes that never occurred have a count of 0
 * @param violations one for each forbidden outcome and each distinct hang, exception or rejection,
 *     up to 32
 * @param races findings, not failures
 * @param reached every read, write, update half and fence that ran, unless it is plain. The write
 *     half of a CAS counts only once it has succeeded
 * @param links each write, or release fence before a write, that another thread's read saw
 */
public record Exploration(
    String name,
    Coverage coverage,
    List<String> limits,
    long executions,
    Duration elapsed,
    List<Outcome> outcomes,
    List<Violation> violations,
    List<Race> races,
    List<BlindSpot> blindSpots,
    Set<Site> reached,
    Set<Link> links) {

  /** How much of the test's behaviour the search saw. */
  public enum Coverage {
    /** Every execution that the model allows. */
    EXHAUSTIVE,
    /** The search ended, but cut short a loop that it could not prove redundant. */
    BOUNDED,
    /** The budget ran out: part of the systematic search, and seeded random executions. */
    SAMPLED,
    /** Stopped at the first violation, or cancelled. */
    STOPPED,
    /** The test does something that the explorer cannot run, or no execution ended. No pass. */
    UNSUPPORTED
  }

  /** Two accesses to one location, one a write and one plain, that happens-before leaves apart. */
  public record Race(Site first, Site second) {}

  /** A read that saw another thread's write. */
  public record Link(Site write, Site read) {}

  /** A place where real JVMs may do more than the model does. */
  public record BlindSpot(Kind kind, Site site) {

    /** The model's assumption at such a place. */
    public enum Kind {
      SPIN_ON_PLAIN_READ("a loop waits on a plain read, which a compiler may hoist out of it"),
      /** Only with {@link Options#withLoadBufferingReported}; at both the read and the write. */
      LOAD_BUFFERING(
          "a read may see a write that it leads to (load buffering); the model bars that"),
      STORE_STORE_FENCE("storeStoreFence is modelled as a release fence; Java promises less"),
      LOAD_LOAD_FENCE("loadLoadFence is modelled as an acquire fence; Java promises less");

      private final String explanation;

      Kind(String explanation) {
        this.explanation = explanation;
      }

      public String explanation() {
        return explanation;
      }
    }
  }
}
