package dev.jumpq.explorer.model;

import dev.jumpq.explorer.model.Exploration.Coverage;
import org.jspecify.annotations.Nullable;

/**
 * One reason why an exploration is not exhaustive.
 *
 * @param what the reason in words, without its place
 * @param site where it arose, if at one place
 */
public record Limit(Cause kind, String what, @Nullable Site site) {
  /** What was left out. The gravest kinds come first. */
  public enum Cause {
    /** The test does something that the explorer cannot run, or no execution ended. */
    UNSUPPORTED(Coverage.UNSUPPORTED),
    /** A violation was found, but its replay did not confirm it. */
    UNCONFIRMED(Coverage.UNSUPPORTED),
    /** Stopped at the first violation, or cancelled. */
    STOPPED(Coverage.STOPPED),
    /** The time or the count ran out, or only samples were asked for. */
    BUDGET(Coverage.SAMPLED),
    /** Only the schedules of {@link Options#withPausing} ran. */
    PAUSING(Coverage.BOUNDED),
    /** Rounds of a loop, or spurious returns, were left out with no proof that they add nothing. */
    LOOP(Coverage.BOUNDED),
    /** A random number, identity hash or thread id decided something, and took one value. */
    HIDDEN_CHOICE(Coverage.BOUNDED),
    /** Only some of the ways in which time may pass were tried. */
    TIME(Coverage.BOUNDED),
    /** The constructor, a class initialiser or a thread of theirs may do more than was seen. */
    SET_UP(Coverage.BOUNDED),
    /** A racy reader may see more of an object's life before its publication than was kept. */
    PRIVATE_WRITES(Coverage.BOUNDED),
    /** There are more distinct violations or outcomes than a result holds. */
    RESULT_SIZE(Coverage.BOUNDED),
    /** A weak reference was read, and no collector ever clears one. */
    COLLECTOR(Coverage.BOUNDED),
    /** The console's lock, which the model leaves out, might be part of a deadlock. */
    CONSOLE(Coverage.BOUNDED),
    /** A plain {@code long} or {@code double} races, and may be seen half written. */
    TEARING(Coverage.BOUNDED),
    /** Accesses of different widths to one word are concurrent, and were ordered too strongly. */
    MIXED_WIDTHS(Coverage.BOUNDED),
    /** Off-heap memory was freed, and later uses of it are not looked for. */
    FREED_MEMORY(Coverage.BOUNDED),
    /** A loop waits on a plain read, which a compiler may hoist out of it. */
    PLAIN_SPIN(Coverage.BOUNDED),
    /** A read may see a write that it leads to. Listed at both the read and the write. */
    LOAD_BUFFERING(Coverage.BOUNDED),
    /** {@code storeStoreFence} and {@code loadLoadFence} order more here than Java promises. */
    PARTIAL_FENCE(Coverage.BOUNDED);

    private final Coverage coverage;

    Cause(Coverage coverage) {
      this.coverage = coverage;
    }

    /** The most that a search with such a limit can claim. */
    public Coverage coverage() {
      return coverage;
    }

    /** Whether what it stands for can happen at all under a model. */
    public boolean mattersUnder(MemoryModel model) {
      return !model.isStrongerThan(MemoryModel.WEAK)
          || !(this == LOAD_BUFFERING || this == PARTIAL_FENCE || this == TEARING);
    }

    /** Whether real JVMs may do more with the access at the limit's site than the model does. */
    public boolean isBlindSpot() {
      return this == PLAIN_SPIN || this == LOAD_BUFFERING || this == PARTIAL_FENCE;
    }
  }

  /** The reason and its place. */
  public String text() {
    return site == null ? what : what + ", at " + site.source();
  }

  /** A line for a report. */
  public String note() {
    return site != null && kind.isBlindSpot()
        ? "Blind spot at %s: %s".formatted(site.source().place(), what)
        : "Not exhaustive: " + text();
  }

  @Override
  public String toString() {
    return text();
  }
}
