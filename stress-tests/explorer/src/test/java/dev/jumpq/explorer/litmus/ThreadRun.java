package dev.jumpq.explorer.litmus;

import static dev.jumpq.explorer.litmus.MemoryEvent.NO_EVENT;

import dev.jumpq.explorer.litmus.MemoryEvent.Place;
import dev.jumpq.explorer.litmus.MemoryEvent.Request;
import dev.jumpq.explorer.litmus.MemoryEvent.Sort;
import dev.jumpq.explorer.litmus.Statement.Access;
import dev.jumpq.explorer.litmus.Statement.Allocate;
import dev.jumpq.explorer.litmus.Statement.Assign;
import dev.jumpq.explorer.litmus.Statement.Condition;
import dev.jumpq.explorer.litmus.Statement.Construction;
import dev.jumpq.explorer.litmus.Statement.Fence;
import dev.jumpq.explorer.litmus.Statement.If;
import dev.jumpq.explorer.litmus.Statement.Join;
import dev.jumpq.explorer.litmus.Statement.Locked;
import dev.jumpq.explorer.litmus.Statement.Loop;
import dev.jumpq.explorer.litmus.Statement.Notify;
import dev.jumpq.explorer.litmus.Statement.Park;
import dev.jumpq.explorer.litmus.Statement.Pause;
import dev.jumpq.explorer.litmus.Statement.Sleep;
import dev.jumpq.explorer.litmus.Statement.Start;
import dev.jumpq.explorer.litmus.Statement.Term;
import dev.jumpq.explorer.litmus.Statement.TestAlive;
import dev.jumpq.explorer.litmus.Statement.TestInterrupt;
import dev.jumpq.explorer.litmus.Statement.Wait;
import dev.jumpq.explorer.litmus.Statement.Wake;
import dev.jumpq.explorer.litmus.Tape.Halt;
import dev.jumpq.explorer.litmus.Tape.Reason;
import dev.jumpq.explorer.litmus.Variable.Owner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The meaning of each {@link Statement}: runs one thread from its start, as far as a tape goes. */
final class ThreadRun {
  private static final List<Owner> OWNERS = List.of(Owner.values());

  /**
   * A loop that uses up a high limit has rounds that read the same writes, and all others but the
   * last can be taken out. Three such rounds can be made as many as the limit needs. Two cannot,
   * since a plain read may go back on the round before, and yet not on the one before that.
   */
  private static final int REPEATS = 3;

  /**
   * A number, a thread's index plus one, or a node. A node's number also gives its class.
   *
   * @param origin the index of the read that gave it
   */
  private record Value(int number, int origin) {
    static Value of(int number) {
      return new Value(number, NO_EVENT);
    }
  }

  final int thread;
  private final Litmus program;
  private final List<MemoryEvent> events;
  private final Tape tape;
  private final Synchronizers synchronizers;
  private final Map<String, Value> registers = new HashMap<>();

  /** The nodes that no other thread can reach, each with the nodes that were ever stored in it. */
  private final Map<Integer, List<Integer>> unshared = new HashMap<>();

  private int allocations;
  private @Nullable Reason halted;

  private ThreadRun(
      Litmus program,
      int thread,
      List<MemoryEvent> events,
      @Nullable ToIntFunction<String> latest) {
    this.program = program;
    this.thread = thread;
    this.events = events;
    tape = new Tape(events, latest);
    synchronizers = new Synchronizers(tape, thread, program.threads().size());
    registers.put(Statement.SELF, Value.of(thread + 1));
    try {
      runToEnd();
    } catch (Halt halt) {
      halted = halt.reason;
    }
  }

  static ThreadRun replay(Litmus program, int thread, List<MemoryEvent> events) {
    return new ThreadRun(program, thread, List.copyOf(events), null);
  }

  static String location(int node, Variable field) {
    return node + "." + field.field;
  }

  boolean isFinished() {
    return halted == null;
  }

  /** Whether no execution that continues this one can add an outcome. */
  boolean isRedundant() {
    return halted == Reason.IDLE || halted == Reason.REFUTED;
  }

  Request next() {
    return tape.pending();
  }

  List<Integer> results() {
    return program.shownRegisters(thread).stream().map(name -> value(name).number).toList();
  }

  /** What it adds to the number that stands for the registers of all twins. */
  int shareOfTwins() {
    int digest =
        program.intRegisters(thread).stream()
            .mapToInt(name -> value(name).number)
            .reduce(0, (number, digit) -> 31 * number + digit);
    return program.isTwin(thread) ? digest * digest * digest : 0;
  }

  /** Whether it blocks or spins, and changes nothing, while memory keeps these values. */
  boolean waitsForEver(ToIntFunction<String> latest) {
    Reason reason = new ThreadRun(program, thread, events, latest).halted;
    return reason == Reason.BLOCKED || reason == Reason.IDLE;
  }

  private void runToEnd() {
    boolean isStarted = thread >= program.actors().size();
    if (isStarted) {
      synchronizers.awaitStart();
    }
    List<Statement> body = program.threads().get(thread);
    run(body);
    Litmus.startsIn(body)
        .forEach(start -> synchronizers.awaitEnd(program.startedBy(thread, start)));
    if (isStarted) {
      synchronizers.end();
    }
  }

  private void run(List<Statement> body) {
    body.forEach(this::run);
  }

  private void run(Statement statement) {
    if (statement instanceof Access access) {
      access(access);
    } else if (statement instanceof Fence fence) {
      tape.perform(Request.of(Sort.FENCE, strength(fence), Place.NOWHERE));
    } else if (statement instanceof Assign assign) {
      registers.put(assign.target(), value(assign.term()));
    } else if (statement instanceof Allocate allocate) {
      allocate(allocate);
    } else if (statement instanceof If branch) {
      run(holds(branch.condition()) ? branch.body() : List.of());
    } else if (statement instanceof Loop loop) {
      loop(loop);
    } else if (statement instanceof Locked locked) {
      locked(locked);
    } else if (statement instanceof Wait wait) {
      if (synchronizers.await(wait.monitor(), wait.timeout(), () -> visit(wait, Set.of()))) {
        registers.put(wait.target(), Value.of(1));
      }
    } else if (statement instanceof Notify notify) {
      if (notify.all()) {
        synchronizers.notifyEveryone(notify.monitor());
      } else {
        synchronizers.notifyOne(notify.monitor());
      }
    } else if (statement instanceof Park park) {
      synchronizers.park(park.timeout());
    } else if (statement instanceof Sleep sleep) {
      if (synchronizers.sleep(sleep.timeout(), () -> visit(sleep, Set.of()))) {
        registers.put(sleep.target(), Value.of(1));
      }
    } else if (statement instanceof Start start) {
      int started = program.startedBy(thread, start);
      synchronizers.start(started);
      registers.put(start.target(), Value.of(started + 1));
    } else if (statement instanceof Join join) {
      int other = value(join.thread()).number - 1;
      if (other >= 0 && synchronizers.join(other, join.timeout(), () -> visit(join, Set.of()))) {
        registers.put(join.target(), Value.of(1));
      }
    } else if (statement instanceof TestAlive test) {
      int other = value(test.thread()).number - 1;
      registers.put(test.target(), Value.of(other >= 0 && synchronizers.isAlive(other) ? 1 : 0));
    } else if (statement instanceof Wake wake) {
      int other = value(wake.thread()).number - 1;
      if (other >= 0 && wake.interrupts()) {
        synchronizers.interrupt(other);
      } else if (other >= 0) {
        synchronizers.unpark(other);
      }
    } else {
      TestInterrupt test = (TestInterrupt) statement;
      registers.put(test.target(), Value.of(synchronizers.testInterrupt(test.clears()) ? 1 : 0));
    }
  }

  private static Strength strength(Fence fence) {
    return switch (fence.name()) {
      case "acquire", "loadLoad" -> Strength.ACQUIRE;
      case "release", "storeStore" -> Strength.RELEASE;
      default -> Strength.VOLATILE;
    };
  }

  private void locked(Locked locked) {
    if (synchronizers.held().contains(locked.monitor())) {
      run(locked.body());
    } else {
      synchronizers.lock(locked.monitor());
      run(locked.body());
      synchronizers.unlock(locked.monitor());
    }
  }

  private void loop(Loop loop) {
    Set<List<@Nullable MemoryEvent>> failedRounds = new HashSet<>();
    int rounds = Math.min(loop.limit(), REPEATS + 1);
    for (int round = 1; loop.limit() == Loop.ENDLESS || round <= rounds; round++) {
      if (loop.limit() == Loop.ENDLESS) {
        visit(loop, overwritten(loop));
      }
      int start = tape.position();
      run(loop.body());
      if (!loop.again().stream().allMatch(this::holds)) {
        return;
      }
      if (loop.counter() != null) {
        registers.put(loop.counter(), value(new Term(loop.counter(), 1)));
      }
      if (loop.pause() == Pause.NAP || (loop.pause() == Pause.COUNTED_NAP && tape.choose())) {
        synchronizers.takePermit();
      }
      if (loop.limit() != Loop.ENDLESS) {
        tape.progress();
      }
      if (loop.limit() > Loop.SHORT && round <= REPEATS) {
        failedRounds.add(tape.sources(start));
        if (failedRounds.size() > 1) {
          throw new Halt(Reason.REFUTED);
        }
      }
    }
  }

  /** The registers that each round sets before anything can use them. */
  private static Set<String> overwritten(Loop loop) {
    Set<String> used = new HashSet<>();
    Set<String> set = new HashSet<>();
    for (Statement statement : loop.body()) {
      if (statement instanceof Access access) {
        access.inputs().forEach(used::add);
        if (!used.contains(access.target())) {
          set.add(access.target());
        }
      } else {
        statement.flattened().flatMap(Statement::registers).forEach(used::add);
      }
    }
    return set;
  }

  private void visit(Statement point, Set<String> ignored) {
    Map<String, Integer> numbers = new HashMap<>();
    registers.forEach(
        (name, value) -> {
          if (value.number != 0 && !ignored.contains(name)) {
            numbers.put(name, value.number);
          }
        });
    tape.visit(point, numbers, synchronizers.held());
  }

  private void access(Access access) {
    Value holder = access.holder() == null ? Value.of(0) : value(access.holder());
    boolean exists =
        OWNERS.get(holder.number % OWNERS.size()).compareTo(access.variable().owner) >= 0;
    Value result = exists ? access(access, holder) : null;
    if (access.target() != null) {
      Value absent = Value.of(access.target().startsWith("r") ? -1 : 0);
      registers.put(access.target(), exists ? result : absent);
    }
  }

  private Value access(Access access, Value holder) {
    // To fail for no reason reads nothing.
    if (access.operation() == Statement.Operation.WEAK_COMPARE_AND_SET && tape.choose()) {
      return Value.of(0);
    }
    Value operand = value(access.operand());
    int expected = value(access.expected()).number;
    IntFunction<@Nullable Integer> change =
        switch (access.operation()) {
          case GET -> old -> null;
          case SET, GET_AND_SET -> old -> operand.number;
          case GET_AND_ADD -> old -> old + operand.number;
          case COMPARE_AND_SET, WEAK_COMPARE_AND_SET ->
              old -> old == expected ? operand.number : null;
        };
    Sort sort =
        switch (access.operation()) {
          case GET -> Sort.READ;
          case SET -> Sort.WRITE;
          default -> Sort.UPDATE;
        };
    MemoryEvent event = access(sort, access.strength(), holder, access.variable(), operand, change);
    return switch (access.operation()) {
      case COMPARE_AND_SET, WEAK_COMPARE_AND_SET -> Value.of(event.writes() ? 1 : 0);
      default -> new Value(event.seen, event.index);
    };
  }

  private MemoryEvent access(
      Sort sort,
      Strength strength,
      Value holder,
      Variable variable,
      Value operand,
      IntFunction<@Nullable Integer> change) {
    Place place = place(holder, variable);
    boolean storesNode = variable.type.equals("Node");
    int data = storesNode ? operand.origin : NO_EVENT;
    MemoryEvent event = tape.access(new Request(sort, strength, place, data, old -> true, change));
    if (storesNode && event.writes() && place.unshared()) {
      unshared.get(holder.number).add(operand.number);
    } else if (storesNode && event.writes()) {
      share(operand.number);
    }
    return event;
  }

  private Place place(Value holder, Variable variable) {
    return variable.owner == Owner.PROGRAM
        ? Place.named(variable.field)
        : new Place(
            location(holder.number, variable), holder.origin, unshared.containsKey(holder.number));
  }

  private void share(int node) {
    List<Integer> reachable = unshared.remove(node);
    if (reachable != null) {
      reachable.forEach(this::share);
    }
  }

  /** Follows the constructors that {@link JavaSource} declares. */
  private void allocate(Allocate allocate) {
    Construction how = allocate.construction();
    Owner type =
        switch (how) {
          case NO_FINALS -> Owner.NODE;
          case SUBCLASS, LEAKING_SUBCLASS -> Owner.CHILD;
          default -> Owner.FROZEN;
        };
    int serial = allocations++ * program.threads().size() + thread;
    Value node = Value.of(serial * OWNERS.size() + OWNERS.indexOf(type));
    Value number = Value.of(allocate.number());
    Value link = value(allocate.link());
    unshared.put(node.number, new ArrayList<>());
    registers.put(allocate.target(), node);
    if (type == Owner.NODE) {
      store(node, Variable.VALUE, number);
      store(node, Variable.NEXT, link);
      return;
    }
    leakIf(how == Construction.LEAKING_FIRST, node);
    store(node, Variable.FIXED, number);
    store(node, Variable.LINK, link);
    store(node, Variable.VALUE, number);
    leakIf(how == Construction.LEAKING_LAST, node);
    freeze(node, Variable.FIXED);
    freeze(node, Variable.LINK);
    if ((how == Construction.DELEGATING || how == Construction.SUBCLASS) && link.number != 0) {
      store(link, Variable.VALUE, Value.of(allocate.number() + 1));
    }
    if (type == Owner.CHILD) {
      store(node, Variable.EXTRA, number);
      leakIf(how == Construction.LEAKING_SUBCLASS, node);
      freeze(node, Variable.EXTRA);
    }
  }

  private void leakIf(boolean leaks, Value node) {
    if (leaks) {
      store(Value.of(0), Variable.P, node);
    }
  }

  private void store(Value holder, Variable variable, Value value) {
    access(Sort.WRITE, Strength.PLAIN, holder, variable, value, old -> value.number);
  }

  private void freeze(Value node, Variable field) {
    tape.perform(Request.of(Sort.FREEZE, Strength.PLAIN, place(node, field)));
  }

  private boolean holds(Condition condition) {
    return (value(condition.register()).number == value(condition.term()).number)
        == condition.equal();
  }

  private Value value(Term term) {
    Value base = term.register() == null ? Value.of(0) : value(term.register());
    return new Value(base.number + term.constant(), base.origin);
  }

  private Value value(String register) {
    return registers.getOrDefault(register, Value.of(0));
  }
}
