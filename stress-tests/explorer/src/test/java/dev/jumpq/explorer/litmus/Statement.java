package dev.jumpq.explorer.litmus;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The language of litmus programs. A register belongs to one thread and starts at 0 or null. Its
 * first letter gives its type: {@code r} for an {@code int}, {@code n} for a node and {@code t} for
 * a thread.
 */
sealed interface Statement {
  /** The register that holds the running thread. */
  String SELF = "thisThread";

  /** The registers that it reads or sets, without those of nested statements. */
  default Stream<String> registers() {
    return Stream.empty();
  }

  /** The statement and all that is nested in it. */
  default Stream<Statement> flattened() {
    return Stream.of(this);
  }

  private static Stream<String> present(@Nullable String... registers) {
    return Stream.of(registers).filter(Objects::nonNull);
  }

  /** A statement with others in it. */
  sealed interface Block extends Statement {
    List<Statement> body();

    Block withBody(List<Statement> body);

    @Override
    default Stream<Statement> flattened() {
      return Stream.concat(Stream.of(this), body().stream().flatMap(Statement::flattened));
    }
  }

  /** A register plus a constant, or a constant alone. As a reference, the constant 0 is null. */
  record Term(@Nullable String register, int constant) {
    static final Term ZERO = of(0);

    static Term of(int constant) {
      return new Term(null, constant);
    }

    static Term of(String register) {
      return new Term(register, 0);
    }
  }

  /** Holds if the register equals the term, or with {@code equal} false if it differs. */
  record Condition(String register, boolean equal, Term term) {
    Stream<String> registers() {
      return present(register, term.register());
    }
  }

  /** What an access does. A compare-and-set gives 1 or 0. */
  enum Operation {
    GET,
    SET,
    GET_AND_ADD,
    GET_AND_SET,
    COMPARE_AND_SET,
    WEAK_COMPARE_AND_SET
  }

  /**
   * An access to a shared variable, or to a field of the node in {@code holder}. If that is null or
   * has no such field, nothing is accessed, and the target gets -1 or null.
   */
  record Access(
      Operation operation,
      Strength strength,
      @Nullable String holder,
      Variable variable,
      @Nullable String target,
      Term operand,
      Term expected)
      implements Statement {

    Stream<String> inputs() {
      return present(holder, operand.register(), expected.register());
    }

    @Override
    public Stream<String> registers() {
      return Stream.concat(inputs(), present(target));
    }
  }

  /** The name is that of a method of {@code VarHandle}, without "Fence". */
  record Fence(String name) implements Statement {}

  /** Sets an {@code int} register. */
  record Assign(String target, Term term) implements Statement {
    @Override
    public Stream<String> registers() {
      return present(target, term.register());
    }
  }

  /** The ways to build a node, which {@link JavaSource} spells out. */
  enum Construction {
    NO_FINALS,
    FINALS,
    DELEGATING,
    LEAKING_FIRST,
    LEAKING_LAST,
    SUBCLASS,
    LEAKING_SUBCLASS
  }

  /** Builds a node that holds a number and refers to another node. */
  record Allocate(String target, Construction construction, int number, Term link)
      implements Statement {
    @Override
    public Stream<String> registers() {
      return present(target, link.register());
    }
  }

  /** Runs its body if the condition holds. */
  record If(Condition condition, List<Statement> body) implements Block {
    @Override
    public Stream<String> registers() {
      return condition.registers();
    }

    @Override
    public If withBody(List<Statement> other) {
      return new If(condition, other);
    }
  }

  /** How a loop spends the time between two rounds. */
  enum Pause {
    NONE,
    SPIN,
    YIELD,
    /** Spins, and yields once a local counter is high. */
    COUNTED,
    /** The same with the counter in an object. */
    COUNTED_IN_OBJECT,
    /** Parks for a moment, which uses up the permit. */
    NAP,
    /** Spins, then yields, then naps. Only for a loop of one read, whose round can repeat. */
    COUNTED_NAP
  }

  /**
   * Runs its body, and does so again while all of the conditions hold.
   *
   * @param limit the most rounds, or {@link #ENDLESS}. Above {@link #SHORT}, a round that leads to
   *     another must write nothing, must not nap, and must not use what an earlier round read
   * @param counter counts the rounds after which the conditions held; only in a short loop
   */
  record Loop(
      List<Statement> body, List<Condition> again, Pause pause, int limit, @Nullable String counter)
      implements Block {
    static final int ENDLESS = 0;
    static final int SHORT = 3;

    @Override
    public Stream<String> registers() {
      return Stream.concat(again.stream().flatMap(Condition::registers), present(counter));
    }

    @Override
    public Loop withBody(List<Statement> other) {
      return new Loop(other, again, pause, limit, counter);
    }
  }

  /** A {@code synchronized} block. */
  record Locked(String monitor, List<Statement> body) implements Block {
    @Override
    public Locked withBody(List<Statement> other) {
      return new Locked(monitor, other);
    }
  }

  /** How long a thread waits at most. There is one for each of the explorer's rules on time. */
  enum Timeout {
    NONE(0),
    SHORT(1),
    GUARD(10_000),
    HOURS(7_200_000);

    final long millis;

    Timeout(long millis) {
      this.millis = millis;
    }

    boolean runsOut() {
      return this == SHORT || this == GUARD;
    }
  }

  /** Waits on a monitor, and sets the target to 1 if that throws. */
  record Wait(String monitor, Timeout timeout, String target) implements Statement {
    @Override
    public Stream<String> registers() {
      return present(target);
    }
  }

  /** Calls {@code notify} or {@code notifyAll}. */
  record Notify(String monitor, boolean all) implements Statement {}

  /** Parks the running thread. */
  record Park(Timeout timeout) implements Statement {}

  /** Sleeps, briefly or for hours, and sets the target to 1 if that throws. */
  record Sleep(Timeout timeout, String target) implements Statement {
    @Override
    public Stream<String> registers() {
      return present(target);
    }
  }

  /**
   * Starts a thread, whose statements and registers are not the starter's. It stands in no other
   * block. The starter joins that thread at its own end, whatever interrupts it.
   */
  record Start(String target, List<Statement> body) implements Block {
    @Override
    public Stream<String> registers() {
      return present(target);
    }

    @Override
    public Stream<Statement> flattened() {
      return Stream.of(this);
    }

    @Override
    public Start withBody(List<Statement> other) {
      return new Start(target, other);
    }
  }

  /**
   * Joins the started thread in a register, unless that is null, and sets the target to 1 if that
   * throws. The time-out is no guard.
   */
  record Join(String thread, Timeout timeout, String target) implements Statement {
    @Override
    public Stream<String> registers() {
      return present(thread, target);
    }
  }

  /** Reads as 1 or 0 whether a register holds a started thread that is alive. */
  record TestAlive(String thread, String target) implements Statement {
    @Override
    public Stream<String> registers() {
      return present(thread, target);
    }
  }

  /** Interrupts or unparks the thread in a register, unless that is null. */
  record Wake(String thread, boolean interrupts) implements Statement {
    @Override
    public Stream<String> registers() {
      return present(thread);
    }
  }

  /** Reads the running thread's interrupt status as 1 or 0. */
  record TestInterrupt(String target, boolean clears) implements Statement {
    @Override
    public Stream<String> registers() {
      return present(target);
    }
  }
}
