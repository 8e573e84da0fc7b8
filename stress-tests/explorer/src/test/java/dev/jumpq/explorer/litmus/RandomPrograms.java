package dev.jumpq.explorer.litmus;

import static dev.jumpq.explorer.litmus.Strength.ACQUIRE;
import static dev.jumpq.explorer.litmus.Strength.OPAQUE;
import static dev.jumpq.explorer.litmus.Strength.PLAIN;
import static dev.jumpq.explorer.litmus.Strength.RELEASE;
import static dev.jumpq.explorer.litmus.Strength.VOLATILE;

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
import dev.jumpq.explorer.litmus.Statement.Operation;
import dev.jumpq.explorer.litmus.Statement.Park;
import dev.jumpq.explorer.litmus.Statement.Pause;
import dev.jumpq.explorer.litmus.Statement.Sleep;
import dev.jumpq.explorer.litmus.Statement.Start;
import dev.jumpq.explorer.litmus.Statement.Term;
import dev.jumpq.explorer.litmus.Statement.TestAlive;
import dev.jumpq.explorer.litmus.Statement.TestInterrupt;
import dev.jumpq.explorer.litmus.Statement.Timeout;
import dev.jumpq.explorer.litmus.Statement.Wait;
import dev.jumpq.explorer.litmus.Statement.Wake;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Draws a small program from a seed: one or two idioms with random modes, and random statements
 * among them. The idioms make threads meet, which random code seldom does.
 */
final class RandomPrograms {
  /** Statements and threads. Larger programs take most of the time, and seldom end in budget. */
  private static final int MOST_PARTS = 22;

  private final Random random;
  private final List<List<Statement>> threads = new ArrayList<>();
  private final List<Variable> variables =
      new ArrayList<>(List.of(Variable.X, Variable.Y, Variable.Z));

  /** In percent. Some hazards need nearly all accesses to be volatile, and others nearly none. */
  private final int volatileShare;

  /** Whether most registers stay out of the outcome, so that the threads' states recur. */
  private final boolean forgets;

  private int registers;
  private boolean timed;
  private boolean guarded;

  private RandomPrograms(long seed, boolean forgets) {
    this.forgets = forgets;
    random = new Random(seed);
    volatileShare = any(0, 0, 30, 70, 100);
    for (int count = any(2, 2, 2, 2, 3, 3, 3, 4); count > 0; count--) {
      threads.add(new ArrayList<>());
    }
  }

  static Litmus draw(long seed) {
    boolean forgets = Math.floorMod(seed / 10, 3) == 2;
    return new SplittableRandom(seed)
        .longs()
        .mapToObj(each -> new RandomPrograms(each, forgets).draw(Math.floorMod(seed, 10)))
        .filter(
            program ->
                program.all(Statement.class).count() + program.threads().size() <= MOST_PARTS)
        .findFirst()
        .orElseThrow();
  }

  /**
   * The seed's last digit sets some programs aside for the reductions that need a certain shape.
   */
  private Litmus draw(int digit) {
    int idioms = any(1, 1, 2);
    int drawn = 0;
    if (digit == 0 || digit == 5 || (digit == 9 && oneIn(2))) {
      this.<Runnable>any(this::claims, this::stack, this::testAndSet).run();
      drawn++;
    }
    if ((digit == 4 || digit == 8) && oneIn(2)) {
      rareWait();
      drawn++;
    }
    if ((digit == 1 || digit == 5) && oneIn(2)) {
      variables.subList(1, variables.size()).clear();
      variables.addAll(List.of(Variable.FIRST, Variable.SECOND));
    }
    timed = digit == 6 || (digit == 7 && oneIn(3));
    if (timed) {
      this.<Runnable>any(this::waitSet, this::waitSet, this::parking, this::parking, this::sleeping)
          .run();
      drawn++;
    }
    for (; drawn < idioms; drawn++) {
      Collections.shuffle(threads, random);
      Collections.shuffle(variables, random);
      this.<Runnable>any(
              this::cycle,
              this::cycle,
              this::handOver,
              this::handOver,
              this::handOver,
              this::sequenceLock,
              this::flicker,
              this::retries,
              this::spinLock,
              this::monitors,
              this::waitSet,
              this::parking,
              this::publication,
              this::publication,
              this::publication,
              this::stack)
          .run();
    }
    for (int extra = random.nextInt(idioms == 1 ? 4 : 2) + (forgets ? 2 : 0); extra > 0; extra--) {
      List<Statement> thread = threads.get(random.nextInt(threads.size()));
      thread.addAll(random.nextInt(thread.size() + 1), anything());
    }
    for (List<Statement> thread : threads) {
      if (thread.isEmpty()) {
        thread.addAll(anything());
        thread.addAll(oneIn(2) ? anything() : List.of());
      }
    }
    Collections.shuffle(threads, random);
    if (digit == 3 || digit == 7 || (digit == 4 && oneIn(3))) {
      do {
        startOne();
      } while (threads.size() > 1 && oneIn(3));
    }
    if (digit == 4 || digit == 9) {
      makeTwins();
    }
    return new Litmus(threads);
  }

  /** Has the first thread start the last, and lets it or another then look at that thread. */
  private void startOne() {
    List<Statement> body = threads.remove(threads.size() - 1);
    body.addAll(oneIn(2) ? List.of(oneAccess(variables.get(2))) : List.of());
    Start start = new Start(register("t"), body);
    List<Statement> starter = threads.get(0);
    int place = random.nextInt(starter.size() + 1);
    starter.add(place, start);
    int later = place + 1 + random.nextInt(starter.size() - place);
    starter.addAll(later, oneIn(4) ? List.of() : meeting(start.target()));
    if (threads.size() > 1 && oneIn(2)) {
      Term started = Term.of(start.target());
      starter.add(place + 1, access(Operation.SET, VOLATILE, null, Variable.STARTED, started));
      Access find = access(Operation.GET, VOLATILE, null, Variable.STARTED, Term.ZERO);
      List<Statement> other = threads.get(1);
      int where = random.nextInt(other.size() + 1);
      other.addAll(where, meeting(find.target()));
      other.add(where, find);
      if (oneIn(3)) {
        other.add(0, announce());
        any(starter, body).addAll(wake(true));
      }
    }
    Collections.shuffle(threads, random);
  }

  /** Waits for a started thread, asks after it or wakes it, and perhaps looks at its work. */
  private List<Statement> meeting(String thread) {
    TestAlive test = new TestAlive(thread, register("r"));
    List<Condition> alive = List.of(new Condition(test.target(), true, Term.of(1)));
    Timeout timeout = any(Timeout.NONE, Timeout.NONE, Timeout.SHORT, Timeout.HOURS);
    Join join = new Join(thread, timeout, register("r"));
    Statement spin = new Loop(List.of(test), alive, Pause.NONE, Loop.ENDLESS, null);
    List<Statement> statements = new ArrayList<>();
    statements.add(any(join, join, join, test, spin, new Wake(thread, oneIn(2))));
    statements.addAll(oneIn(4) ? List.of(test) : List.of());
    statements.addAll(oneIn(3) ? List.of() : List.of(get(variables.get(any(0, 2, 2)))));
    return statements;
  }

  /** One thread sleeps, and another writes data and interrupts it. */
  private void sleeping() {
    Sleep sleep = new Sleep(any(Timeout.SHORT, Timeout.SHORT, Timeout.HOURS), register("r"));
    List<Condition> undisturbed = List.of(new Condition(sleep.target(), true, Term.ZERO));
    add(1, announce());
    add(
        1,
        oneIn(3) ? new Loop(List.of(sleep), undisturbed, Pause.NONE, Loop.ENDLESS, null) : sleep);
    add(1, oneIn(2) ? List.of(testInterrupt()) : List.of());
    add(1, oneAccess(variables.get(0)));
    add(0, oneAccess(variables.get(0)));
    add(0, wake(!oneIn(5)));
  }

  /** There is one guard at most, since the explorer lets two run out in one order only. */
  private Timeout timeout() {
    Timeout timeout =
        timed ? any(Timeout.SHORT, Timeout.SHORT, Timeout.GUARD, Timeout.HOURS) : Timeout.NONE;
    boolean repeated = timeout == Timeout.GUARD && guarded;
    guarded |= timeout == Timeout.GUARD;
    return repeated ? Timeout.SHORT : timeout;
  }

  /** Copies a thread once or twice, and keeps up to two others. */
  private void makeTwins() {
    int copies = any(1, 1, 2);
    threads.subList(Math.min(threads.size(), any(1, 2, 2, 4 - copies)), threads.size()).clear();
    threads.addAll(Collections.nCopies(copies, threads.get(0)));
    Collections.shuffle(threads, random);
  }

  /** Threads test a word and then update it, and it comes back to values that it had before. */
  private void testAndSet() {
    Variable word = variables.get(0);
    for (int thread = 0; thread < Math.min(threads.size(), 3); thread++) {
      if (thread > 0 && oneIn(3)) {
        add(thread, set(variables.get(1), 1), set(word, any(0, 0, 1)));
        add(thread, oneIn(2) ? List.of(get(variables.get(2))) : List.of());
        continue;
      }
      add(thread, oneIn(4) ? List.of(set(variables.get(2), 1)) : List.of());
      Access test = oneIn(6) ? get(word) : poll(word);
      Access take = swap(word, Term.ZERO, Term.of(1), oneIn(4));
      add(
          thread,
          oneIn(2)
              ? List.of(test, take)
              : List.of(spin(List.of(test, take), List.of(is(take, 0)))));
      add(thread, oneAccess(variables.get(1)));
      add(thread, oneIn(4) ? List.of() : List.of(set(word, 0)));
    }
  }

  /** Threads build a node, claim a turn in a CAS loop, and publish the node to a reader. */
  private void claims() {
    Variable counter = variables.get(0);
    for (int thread = 0; thread < 2; thread++) {
      Construction how = any(Construction.NO_FINALS, Construction.FINALS);
      String node = allocate(thread, how, thread + 1, Term.ZERO);
      Access read = oneIn(6) ? get(counter) : poll(counter);
      Access swap = swap(counter, Term.of(read.target()), new Term(read.target(), 1), false);
      List<Statement> body = new ArrayList<>(List.of(read, swap));
      if (oneIn(2)) {
        Term seen = new Term(read.target(), 5);
        body.add(
            any(0, 1, 1, 2), access(Operation.SET, racyOr(RELEASE), node, Variable.VALUE, seen));
      }
      body.addAll(
          random.nextInt(body.size() + 1), oneIn(3) ? List.of(get(variables.get(1))) : List.of());
      add(thread, spin(body, List.of(is(swap, 0))), publish(Variable.P, node));
    }
    Access found = access(Operation.GET, racyOr(ACQUIRE), null, Variable.P, Term.ZERO);
    Access look = access(Operation.GET, racyOr(ACQUIRE), found.target(), Variable.VALUE, Term.ZERO);
    add(threads.size() - 1, found, look);
  }

  /** Each thread shares a variable with the next, as in the classic litmus tests. */
  private void cycle() {
    int length = Math.min(threads.size(), any(2, 3));
    for (int thread = 0; thread < threads.size(); thread++) {
      add(thread, oneAccess(variables.get(thread % length)));
      add(thread, maybeFence());
      if (thread < 2 || !oneIn(3)) {
        add(thread, oneAccess(variables.get((thread + 1) % length)));
      }
    }
  }

  /** One thread writes data and a flag, and another reads the data before, in or after its spin. */
  private void handOver() {
    Variable flag = variables.get(0);
    Variable data = variables.get(1);
    add(0, set(data, 1));
    add(0, oneIn(3) ? List.of(set(data, any(0, 2))) : maybeFence());
    add(threads.size() > 2 && oneIn(3) ? 2 : 0, set(flag, 1));
    add(0, oneIn(4) ? List.of(set(any(flag, data), any(0, 2))) : List.of());
    Access poll = poll(flag);
    List<Statement> body = new ArrayList<>(List.of(poll));
    List<Condition> again = new ArrayList<>(List.of(oneIn(3) ? isNot(poll, 1) : is(poll, 0)));
    boolean remembers = false;
    for (int more = any(0, 1, 1, 1, 2); more > 0; more--) {
      Access read = get(any(data, data, variables.get(2), flag));
      body.add(random.nextInt(body.size() + 1), read);
      if (oneIn(5)) {
        again.add(isNot(read, any(1, 2)));
      } else if (oneIn(4)) {
        remembers = true;
        Statement keep = new Assign(register("r"), Term.of(read.target()));
        body.add(any(0, body.size()), oneIn(2) ? keep : new If(is(poll, 0), List.of(keep)));
      }
    }
    body.addAll(random.nextInt(body.size() + 1), maybeFence());
    add(1, oneIn(3) ? limited(body, again, remembers) : spin(body, again));
    add(1, maybeFence());
    add(1, oneIn(3) ? List.of() : List.of(oneAccess(data)));
  }

  /** A loop that only one value of a flag leads to, and whose rounds may write in vain. */
  private void rareWait() {
    Variable flag = variables.get(0);
    Variable gate = variables.get(1);
    int shut = any(0, 1);
    Access test = get(flag);
    Access poll =
        oneIn(3)
            ? access(Operation.GET_AND_SET, strength(ACQUIRE), null, gate, Term.of(shut))
            : poll(gate);
    List<Statement> round = new ArrayList<>(List.of(poll));
    if (oneIn(3)) {
      round.add(any(0, 1), swap(variables.get(2), Term.ZERO, Term.ZERO, false));
    }
    Loop loop = spin(oneIn(2) ? round : List.of(new Locked("m", round)), List.of(is(poll, shut)));
    int leading = any(0, 0, 1);
    add(0, test, new If(is(test, leading), List.of(loop)));
    add(0, oneIn(2) ? List.of(new If(isNot(test, leading), List.of(set(gate, 1)))) : List.of());
    add(1, set(flag, 1));
    List<Statement> moving = List.of(set(gate, any(0, 1, 1)));
    add(
        threads.size() - 1,
        oneIn(2) ? List.of() : oneIn(2) ? moving : List.of(new Locked("m", moving)));
  }

  private void sequenceLock() {
    Variable version = variables.get(0);
    Variable data = variables.get(1);
    add(0, set(version, 1));
    add(0, maybeFence());
    add(0, set(data, 1), set(version, 2));
    Access before = poll(version);
    Access after = poll(version);
    List<Statement> body = new ArrayList<>(List.of(before, get(data)));
    body.addAll(maybeFence());
    body.add(after);
    if (oneIn(2)) {
      body.add(new If(is(before, 1), List.of(new Assign(after.target(), Term.of(-1)))));
    }
    List<Condition> again = List.of(new Condition(before.target(), false, Term.of(after.target())));
    add(1, oneIn(4) ? limited(body, again, false) : spin(body, again));
  }

  /** A counted loop whose rounds may read the same values again, but from later writes. */
  private void flicker() {
    Variable flag = variables.get(0);
    int stores = any(3, 4, 5);
    for (int store = 1; store <= stores; store++) {
      add(0, set(flag, store % 2));
    }
    Access first = poll(flag);
    Access second = poll(flag);
    List<Condition> again =
        oneIn(2)
            ? List.of(is(first, 0), is(second, 1))
            : List.of(new Condition(first.target(), false, Term.of(second.target())));
    add(1, limited(List.of(first, second), again, false));
  }

  private void retries() {
    Variable counter = variables.get(0);
    for (int thread = 0; thread < Math.min(threads.size(), any(2, 2, 3)); thread++) {
      if (thread > 0 && oneIn(3)) {
        add(thread, oneAccess(counter));
        continue;
      }
      Access read = oneIn(6) ? get(counter) : poll(counter);
      Access swap = swap(counter, Term.of(read.target()), new Term(read.target(), 1), oneIn(2));
      List<Statement> body = new ArrayList<>(List.of(read, swap));
      if (oneIn(3)) {
        body.add(any(0, 1), get(variables.get(1)));
      }
      List<Condition> again = List.of(is(swap, 0));
      add(thread, oneIn(5) ? limited(body, again, true) : spin(body, again));
    }
  }

  private void spinLock() {
    Variable lock = variables.get(0);
    for (int thread = 0; thread < 2; thread++) {
      boolean swaps = !oneIn(4);
      Access take =
          swaps
              ? swap(lock, Term.ZERO, Term.of(1), oneIn(2))
              : access(Operation.GET_AND_SET, strength(ACQUIRE), null, lock, Term.of(1));
      add(thread, spin(List.of(take), List.of(swaps ? is(take, 0) : is(take, 1))));
      add(thread, increment(variables.get(1)));
      add(thread, oneIn(8) ? List.of() : List.of(set(lock, 0)));
    }
  }

  private void monitors() {
    for (int thread = 0; thread < Math.min(threads.size(), 3); thread++) {
      List<Statement> body = oneIn(2) ? increment(variables.get(0)) : anything();
      if (oneIn(3)) {
        body = List.of(new Locked(any("m", "k", "k"), body));
      }
      add(thread, new Locked(any("m", "m", "k"), body));
    }
    if (oneIn(6)) {
      Access poll = get(variables.get(0));
      add(0, spin(List.of(new Locked("m", List.of(poll))), List.of(is(poll, 0))));
    }
  }

  private void waitSet() {
    Variable flag = variables.get(0);
    boolean interrupts = oneIn(3);
    int waiters = threads.size() > 2 && oneIn(2) ? 2 : 1;
    for (int thread = 1; thread <= waiters; thread++) {
      Access test = access(Operation.GET, any(PLAIN, PLAIN, VOLATILE), null, flag, Term.ZERO);
      Wait wait = new Wait("m", timeout(), register("r"));
      List<Condition> again = List.of(is(test, 0), new Condition(wait.target(), true, Term.ZERO));
      boolean careless = oneIn(6);
      Statement sleep = careless ? new Locked("m", List.of(wait)) : wait;
      List<Statement> round = List.of(test, new If(is(test, 0), List.of(sleep)));
      List<Statement> body =
          oneIn(4) ? round : List.of(new Loop(round, again, Pause.NONE, Loop.ENDLESS, null));
      add(thread, interrupts && thread == 1 ? List.of(announce()) : List.of());
      add(thread, careless ? body : List.of(new Locked("m", body)));
      add(thread, interrupts && thread == 1 && oneIn(2) ? List.of(testInterrupt()) : List.of());
    }
    List<Statement> signal = new ArrayList<>();
    add(0, oneIn(6) ? List.of(set(variables.get(1), 1)) : List.of());
    (oneIn(4) ? threads.get(0) : signal).add(set(flag, 1));
    for (int count = any(0, 1, 1, 1, 1, waiters); count > 0; count--) {
      signal.add(new Notify("m", oneIn(3)));
    }
    if (interrupts) {
      List<Statement> where = any(signal, signal, threads.get(0), threads.get(threads.size() - 1));
      where.addAll(any(0, where.size()), wake(true));
    }
    add(0, new Locked("m", signal));
  }

  private void parking() {
    Variable flag = variables.get(0);
    boolean interrupts = oneIn(3);
    add(1, announce());
    add(1, maybeFence());
    if (oneIn(4)) {
      // The pause between these rounds may use up the permit that the park below needs.
      Access early = poll(variables.get(1));
      Pause pause = any(Pause.NAP, Pause.COUNTED_NAP);
      add(1, new Loop(List.of(early), List.of(is(early, 0)), pause, Loop.ENDLESS, null));
      add(0, set(variables.get(1), 1));
    }
    TestInterrupt status = testInterrupt();
    Access poll = poll(flag);
    boolean byStatus = interrupts && oneIn(2);
    Condition unset = byStatus ? new Condition(status.target(), true, Term.ZERO) : is(poll, 0);
    List<Statement> round =
        List.of(byStatus ? status : poll, new If(unset, List.of(new Park(timeout()))));
    switch (random.nextInt(6)) {
      case 0 -> add(1, round);
      case 1 -> add(1, new Park(timeout()));
      default -> add(1, new Loop(round, List.of(unset), Pause.NONE, Loop.ENDLESS, null));
    }
    add(1, interrupts && oneIn(2) ? List.of(testInterrupt()) : List.of());
    add(1, oneIn(2) ? List.of(get(flag)) : List.of());
    List<Statement> waking = new ArrayList<>(wake(interrupts));
    waking.addAll(0, maybeFence());
    waking.add(oneIn(5) ? waking.size() : 0, set(flag, 1));
    add(0, waking);
    add(threads.size() - 1, threads.size() > 2 && oneIn(2) ? wake(oneIn(3)) : List.of());
  }

  private Statement announce() {
    Strength strength = oneIn(4) ? strength(RELEASE, OPAQUE) : VOLATILE;
    return access(Operation.SET, strength, null, Variable.SLEEPER, Term.of(Statement.SELF));
  }

  private List<Statement> wake(boolean interrupts) {
    Strength strength = oneIn(4) ? strength(ACQUIRE, OPAQUE) : VOLATILE;
    Access find = access(Operation.GET, strength, null, Variable.SLEEPER, Term.ZERO);
    return List.of(
        oneIn(3) ? spin(List.of(find), List.of(is(find, 0))) : find,
        new Wake(find.target(), interrupts));
  }

  private TestInterrupt testInterrupt() {
    return new TestInterrupt(register("r"), oneIn(2));
  }

  /** One thread builds nodes and publishes them, perhaps by way of another, and one reads them. */
  private void publication() {
    Term inner = Term.ZERO;
    if (!oneIn(3)) {
      inner = Term.of(allocate(0, any(Construction.NO_FINALS, Construction.FINALS), 1, Term.ZERO));
      add(0, oneIn(4) ? scribble(inner.register()) : List.of());
      add(0, oneIn(8) ? List.of(publish(Variable.Q, inner.register())) : List.of());
    }
    Construction how = oneIn(4) ? Construction.NO_FINALS : any(Construction.values());
    String outer = allocate(0, how, 3, inner);
    add(
        0,
        oneIn(3)
            ? scribble(oneIn(2) || inner.register() == null ? outer : inner.register())
            : List.of());
    add(0, maybeFence());
    Variable slot = any(Variable.P, Variable.P, Variable.Q);
    add(0, publish(slot, outer));
    add(0, oneIn(6) ? List.of(oneAccess(outer, Variable.VALUE)) : List.of());
    if (threads.size() > 2 && oneIn(2)) {
      Access taken = access(Operation.GET, racyOr(ACQUIRE), null, slot, Term.ZERO);
      add(2, taken);
      String passed =
          oneIn(3) ? allocate(2, Construction.FINALS, 5, Term.of(taken.target())) : taken.target();
      slot = slot == Variable.P ? Variable.Q : Variable.P;
      add(2, publish(slot, passed));
    }
    Variable read = oneIn(5) ? any(Variable.P, Variable.Q) : slot;
    Access found =
        oneIn(4) ? poll(read) : access(Operation.GET, racyOr(ACQUIRE), null, read, Term.ZERO);
    add(
        1,
        found.strength() != PLAIN && oneIn(2)
            ? spin(List.of(found), List.of(is(found, 0)))
            : found);
    add(1, maybeFence());
    for (int looks = any(1, 2, 2); looks > 0; looks--) {
      String node = found.target();
      for (int depth = inner.register() == null ? 0 : any(0, 1, 1, 1, 1, 2); depth > 0; depth--) {
        Variable link = how == Construction.NO_FINALS ? Variable.NEXT : Variable.LINK;
        Access step = access(Operation.GET, PLAIN, node, link, Term.ZERO);
        add(1, step);
        node = step.target();
      }
      Variable field = any(Variable.VALUE, Variable.VALUE, Variable.FIXED, Variable.EXTRA);
      if (how == Construction.NO_FINALS || field == Variable.VALUE) {
        Strength strength = racyOr(ACQUIRE);
        add(
            1,
            oneIn(6)
                ? oneAccess(node, Variable.VALUE)
                : access(Operation.GET, strength, node, Variable.VALUE, Term.ZERO));
      } else {
        add(1, access(Operation.GET, PLAIN, node, field, Term.ZERO));
      }
    }
  }

  /** Uses a node that may be unpublished yet: writes it again and again, or in any mode. */
  private List<Statement> scribble(String node) {
    List<Statement> body = new ArrayList<>();
    if (oneIn(4)) {
      String counter = register("r");
      Statement write = access(Operation.SET, PLAIN, node, Variable.VALUE, Term.of(counter));
      return List.of(new Loop(List.of(write), List.of(), Pause.NONE, any(2, 3), counter));
    }
    boolean plain = oneIn(2);
    for (int count = any(1, 2, 3); count > 0; count--) {
      Term number = Term.of(1 + count % 2);
      body.add(
          plain
              ? access(Operation.SET, PLAIN, node, Variable.VALUE, number)
              : oneAccess(node, Variable.VALUE));
    }
    return body;
  }

  private Statement publish(Variable slot, String node) {
    return switch (random.nextInt(8)) {
      case 0 -> swap(slot, Term.ZERO, Term.of(node), oneIn(2));
      case 1 ->
          access(Operation.GET_AND_SET, strength(ACQUIRE, RELEASE), null, slot, Term.of(node));
      default -> access(Operation.SET, racyOr(RELEASE), null, slot, Term.of(node));
    };
  }

  /** Threads push nodes on a linked stack, and one looks at the top two. */
  private void stack() {
    for (int thread = 0; thread < 2; thread++) {
      Access top = poll(Variable.P);
      Term below = Term.of(top.target());
      String node = register("n");
      Statement fill;
      if (oneIn(2)) {
        add(thread, new Allocate(node, Construction.NO_FINALS, thread + 1, Term.ZERO));
        fill = access(Operation.SET, PLAIN, node, Variable.NEXT, below);
      } else {
        fill =
            new Allocate(node, any(Construction.NO_FINALS, Construction.FINALS), thread + 1, below);
      }
      // A round that writes must not fail for no reason, or the reference would never end.
      Access push = swap(Variable.P, below, Term.of(node), false);
      add(thread, spin(List.of(top, fill, push), List.of(is(push, 0))));
    }
    Access top = get(Variable.P);
    Access next =
        access(Operation.GET, PLAIN, top.target(), any(Variable.NEXT, Variable.LINK), Term.ZERO);
    String node = any(top, next).target();
    add(
        threads.size() - 1,
        top,
        next,
        access(Operation.GET, PLAIN, node, Variable.VALUE, Term.ZERO));
  }

  private String allocate(int thread, Construction how, int number, Term link) {
    String node = register("n");
    add(thread, new Allocate(node, how, number, link));
    return node;
  }

  private List<Statement> anything() {
    Variable variable = variables.get(any(0, 0, 1, 1, 2));
    return switch (random.nextInt(12)) {
      case 0 -> List.of(fence());
      case 1 -> List.of(get(variable), get(variable));
      case 2 -> List.of(new Locked("m", List.of(oneAccess(variable))));
      case 3 -> {
        Access test = get(variable);
        yield List.of(test, new If(is(test, any(0, 1)), List.of(oneAccess(variables.get(1)))));
      }
      default -> List.of(oneAccess(variable));
    };
  }

  private List<Statement> increment(Variable variable) {
    Access read = access(Operation.GET, PLAIN, null, variable, Term.ZERO);
    return List.of(read, access(Operation.SET, PLAIN, null, variable, new Term(read.target(), 1)));
  }

  private Loop spin(List<Statement> body, List<Condition> again) {
    Pause pause = oneIn(2) ? Pause.NONE : any(Pause.values());
    boolean oneRead =
        body.size() == 1 && body.get(0) instanceof Access only && only.operation() == Operation.GET;
    return new Loop(
        body,
        again,
        pause == Pause.COUNTED_NAP && !oneRead ? Pause.NAP : pause,
        Loop.ENDLESS,
        null);
  }

  private Loop limited(List<Statement> body, List<Condition> again, boolean mustBeShort) {
    Pause pause = any(Pause.NONE, Pause.NONE, Pause.SPIN, Pause.COUNTED);
    return mustBeShort || oneIn(2)
        ? new Loop(body, again, pause, any(2, 2, 3), oneIn(2) ? register("r") : null)
        : new Loop(body, again, pause, any(12, 13, 20, 300, 10_000), null);
  }

  private Access oneAccess(Variable variable) {
    return oneAccess(null, variable);
  }

  private Access oneAccess(@Nullable String holder, Variable variable) {
    Term number = Term.of(any(1, 1, 2));
    Operation operation = oneIn(4) ? any(Operation.values()) : any(Operation.GET, Operation.SET);
    Term expected = Term.of(any(0, 1));
    return access(operation, strength(operation), holder, variable, number, expected);
  }

  private Access get(Variable variable) {
    return access(Operation.GET, strength(Operation.GET), null, variable, Term.ZERO);
  }

  /** A read to wait on. It is seldom plain, since a compiler may hoist that out of its loop. */
  private Access poll(Variable variable) {
    Strength strength = oneIn(20) ? PLAIN : strength(OPAQUE, ACQUIRE);
    return access(Operation.GET, strength, null, variable, Term.ZERO);
  }

  private Access set(Variable variable, int number) {
    return access(Operation.SET, strength(Operation.SET), null, variable, Term.of(number));
  }

  private Access swap(Variable variable, Term expected, Term operand, boolean weak) {
    Operation operation = weak ? Operation.WEAK_COMPARE_AND_SET : Operation.COMPARE_AND_SET;
    return access(operation, strength(operation), null, variable, operand, expected);
  }

  private Access access(
      Operation operation,
      Strength strength,
      @Nullable String holder,
      Variable variable,
      Term operand) {
    return access(operation, strength, holder, variable, operand, Term.ZERO);
  }

  private Access access(
      Operation operation,
      Strength strength,
      @Nullable String holder,
      Variable variable,
      Term operand,
      Term expected) {
    String target =
        switch (operation) {
          case SET -> null;
          case COMPARE_AND_SET, WEAK_COMPARE_AND_SET -> register("r");
          default -> register(variable.isInt() ? "r" : variable.type.equals("Thread") ? "t" : "n");
        };
    return new Access(operation, strength, holder, variable, target, operand, expected);
  }

  private Strength strength(Operation operation) {
    return switch (operation) {
      case GET -> strength(PLAIN, OPAQUE, ACQUIRE);
      case SET -> strength(PLAIN, OPAQUE, RELEASE);
      case WEAK_COMPARE_AND_SET -> strength(PLAIN, ACQUIRE, RELEASE);
      default -> strength(ACQUIRE, RELEASE);
    };
  }

  private Strength strength(Strength... weaker) {
    return random.nextInt(100) < volatileShare ? VOLATILE : any(weaker);
  }

  private Strength racyOr(Strength safe) {
    return oneIn(2) ? PLAIN : strength(OPAQUE, safe);
  }

  private List<Statement> maybeFence() {
    return oneIn(4) ? List.of(fence()) : List.of();
  }

  private Fence fence() {
    return new Fence(
        oneIn(8) ? any("loadLoad", "storeStore") : any("acquire", "release", "full", "full"));
  }

  private static Condition is(Access access, int number) {
    return new Condition(access.target(), true, Term.of(number));
  }

  private static Condition isNot(Access access, int number) {
    return new Condition(access.target(), false, Term.of(number));
  }

  private void add(int thread, Statement... statements) {
    add(thread, List.of(statements));
  }

  private void add(int thread, List<Statement> statements) {
    threads.get(thread).addAll(statements);
  }

  private String register(String prefix) {
    return prefix + registers++ + (forgets && !oneIn(3) ? Litmus.UNSHOWN : "");
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
