package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.History;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Options;
import dev.jumpq.explorer.model.Reduction;
import dev.jumpq.explorer.model.Site;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The automata of one exploration, grown on demand. All workers share one, and interpret at once,
 * each on its own copy of a state. What they share are tables that name things: those of the {@link
 * Heap}, {@link Sites} and {@link Symbols}. Its own lock guards only the {@link Countdowns}.
 */
public final class Machine {
  /** The nodes may take a quarter of the heap, up to this many bytes. */
  private static final long MOST_NODE_BYTES = 128 << 20;

  final Program program;
  final Heap heap;
  final Sites sites;

  public final Options options;
  public final Limits limits = new Limits();

  /** The bounds on loops that were met beside the systematic search. */
  public final Limits limitsAside = new Limits();

  public final Symbols symbols;
  final SetUp setUp;

  private final BooleanSupplier overdue;
  private final NodeTable nodes =
      new NodeTable(Math.min(MOST_NODE_BYTES, Runtime.getRuntime().maxMemory() / 4));
  private final Countdowns countdowns = new Countdowns(this);
  private final Bystanders bystanders = new Bystanders();
  private final int[] alikeBefore;
  private final BitSet alike = new BitSet();
  private final Set<Reduction> withdrawn = ConcurrentHashMap.newKeySet();

  // Private writes to the first were left out, and those to the second race with a reader.
  private final Set<Location> abridged = ConcurrentHashMap.newKeySet();
  private final Set<Location> raced = ConcurrentHashMap.newKeySet();

  private volatile boolean outdated;
  private volatile boolean sharesWithBystander;

  // By thread.
  private final Set<Integer> parksUnseen = ConcurrentHashMap.newKeySet();
  private final Set<Integer> awaitsPermit = ConcurrentHashMap.newKeySet();
  private final Set<Integer> askedForFences = ConcurrentHashMap.newKeySet();

  /** {@code overdue} says when to give up on a thread that computes alone for a long time. */
  public Machine(Program program, SetUp setUp, Options options, BooleanSupplier overdue) {
    this.setUp = setUp;
    symbols = setUp.symbols;
    heap = new Heap(setUp, limits);
    setUp.heap = heap;
    this.program = setUp.prepare(program);
    this.overdue = overdue;
    this.options = options;
    sites = new Sites(options);
    alikeBefore = new int[this.program.threads().size()];
    Arrays.fill(alikeBefore, -1);
    if (options.uses(Reduction.SYMMETRIC_ACTORS) && !options.tellsSitesApart()) {
      findAlikeActors();
    }
  }

  private void findAlikeActors() {
    int[] found = AlikeActors.predecessors(program);
    for (int thread = 0; thread < found.length; thread++) {
      if (found[thread] >= 0) {
        alikeBefore[thread] = found[thread];
        alike.set(thread);
        alike.set(found[thread]);
      }
    }
  }

  /** The last earlier thread that can be exchanged with this one, or -1. */
  public int alikeBefore(int thread) {
    return alikeBefore[thread];
  }

  public Program program() {
    return program;
  }

  boolean outOfTime() {
    return overdue.getAsBoolean();
  }

  public Node start(int thread) {
    return intern(begin(thread, options));
  }

  private ThreadState begin(int thread, Options reductions) {
    ThreadState state = new ThreadState(thread, reductions);
    new Runner(this, state).run();
    state.seal();
    return state;
  }

  /** A thread that forgets no counter and delays no write. Go on with {@link #nextUnremembered}. */
  public Node startUnreduced(int thread) {
    return new Node(
        begin(
            thread,
            options.without(Reduction.BACK_OFF_COUNTERS).without(Reduction.PRIVATE_OBJECTS)));
  }

  public Node nextUnremembered(Node node, long value) {
    return new Node(after(node.state, value));
  }

  /** Where a thread pauses next if its operation returns this value. */
  public Node next(Node node, long value) {
    Node known = node.follow(value);
    return known != null ? known : expand(node, value);
  }

  private Node expand(Node node, long value) {
    Node target = intern(after(node.state, value));
    if (options.uses(Reduction.MEMOIZED_STEPS)) {
      node.connect(value, target);
    }
    return target;
  }

  /** The thread as it would stand with its delayed writes made now. */
  public Node.Settled settle(Node node) {
    Node.Settled known = node.settled;
    return known != null ? known : settleAnew(node);
  }

  private Node.Settled settleAnew(Node node) {
    ThreadState state = new ThreadState(node.state);
    new Runner(this, state).interpreter.memory.flush(Ref.NULL);
    List<Op> flushed = state.pending.subList(node.state.pending.size(), state.pending.size());
    List<Op> writes = List.copyOf(flushed);
    flushed.clear();
    state.heap.forgetPins();
    state.seal();
    Node.Settled settled = new Node.Settled(writes, intern(state));
    node.settled = settled;
    return settled;
  }

  /** Notes that a value was left out which only a racy reader of a location could see. */
  public void assumeNoRace(Location location) {
    if (abridged.add(location) && raced.contains(location)) {
      withdraw(Reduction.FAILED_ATTEMPTS);
    }
  }

  /** Notes a race with a write that was made before its object was published. */
  public void noteRace(Location location) {
    if (!raced.contains(location) && raced.add(location) && abridged.contains(location)) {
      withdraw(Reduction.FAILED_ATTEMPTS);
    }
  }

  /** Whether a thread has an acquire fence. If it shows one later, the search starts again. */
  public boolean mayFence(int thread) {
    if (!askedForFences.contains(thread)) {
      askedForFences.add(thread);
    }
    return setUp.fencingThreads.contains(thread);
  }

  /** The sealed state in which a thread next pauses. */
  ThreadState after(ThreadState paused, long value) {
    ThreadState state = new ThreadState(paused);
    new Runner(this, state).resume(value);
    state.seal();
    return state;
  }

  Node intern(ThreadState state) {
    Node node = nodes.intern(new Node(state));
    if (!alike.isEmpty() && tellsActorsApart(node)) {
      withdraw(Reduction.SYMMETRIC_ACTORS);
    }
    if (node.inLoop && state.parksUnseen()) {
      parksUnseen.add(state.thread);
    }
    if (node.type == Op.Type.AWAIT && node.op.location().slot == ThreadPrimitives.PERMIT) {
      awaitsPermit.add(state.thread);
    }
    if (node.op.isAcquireFence()
        && setUp.fencingThreads.add(state.thread)
        && askedForFences.contains(state.thread)) {
      outdate();
    }
    return node;
  }

  /** A history shows which actor made each call, and every actor's thread has its own name. */
  private boolean tellsActorsApart(Node node) {
    Location location = node.op.location();
    return (node.type == Op.Type.CALL && alike.get(node.state.thread))
        || (location.object.host instanceof Thread
            && location.slot == ClassLayout.of(Thread.class).field("name").index());
  }

  /** Starts the search again without a reduction whose premise has turned out not to hold. */
  void withdraw(Reduction reduction) {
    withdrawn.add(reduction);
    outdate();
  }

  void refine(Refinement refinement) {
    if (setUp.add(refinement)) {
      outdate();
    }
  }

  /** The options for the search that follows an outdated one. */
  public Options nextOptions() {
    Options next = options;
    for (Reduction reduction : withdrawn) {
      next = next.without(reduction);
    }
    return next;
  }

  /**
   * Runs a class's initialiser on the real JVM. If that changes what the search has read, the
   * search starts again, so that the initialiser has run before the actors.
   */
  void initialize(Class<?> type) {
    if (SetUp.needsInitializing(type)) {
      // No location may get its first value while the initialiser could change it.
      synchronized (heap) {
        runInitializer(type);
      }
    }
  }

  private void runInitializer(Class<?> type) {
    Map<Location, Long> before = heap.snapshot();
    if (Bystanders.watch(() -> Jvm.initialize(type))) {
      outdated = true;
    }
    heap.snapshot()
        .forEach(
            (location, value) -> {
              if (!value.equals(before.get(location))) {
                outdated = true;
                if (type.getClassLoader() != null && location.object.type != String.class) {
                  setUp.limits.add(
                      Limit.Cause.SET_UP,
                      "the initialiser of "
                          + type.getName()
                          + " changes what the actors use, and ran only before them");
                }
              }
            });
  }

  /** Whether the search must start again on a new machine, because the set-up has changed. */
  public boolean isOutdated() {
    return outdated;
  }

  void outdate() {
    outdated = true;
  }

  /** Refuses, or notes, an access to real memory that the search does not see in full. */
  void checkAccess(Interpreter thread, Instance object, int slot, boolean writes) {
    Object host = object.host;
    if (host == null) {
      return;
    }
    Thread bystander =
        host instanceof Thread other && slot < 0 && other.isAlive()
            ? other
            : bystanders.reaching(host);
    if (bystander != null) {
      String name =
          "the thread \"" + bystander.getName() + "\", which was running before the actors";
      if (writes) {
        throw new Unsupported("work for " + name);
      }
      sharesWithBystander = true;
      thread.limit(Limit.Cause.SET_UP, "an actor reads memory of " + name);
    }
  }

  /** Whether a thread outside the search might end a wait that the search takes for a hang. */
  public boolean sharesWithBystander() {
    return sharesWithBystander;
  }

  /** Notes what it leaves out to decide a CAS on a symbol. */
  public void noteComparison(Node cas, long found) {
    symbols.noteComparison(found, cas.op.expected(), (kind, what) -> limits.add(kind, what, cas));
  }

  /** Follows a loop whose rounds differ only in the thread's own state. */
  public synchronized Countdowns.Skip skip(Countdowns.Round round, boolean aside) {
    Countdowns.Skip skip = countdowns.skip(round, aside);
    if (!aside && skip.leavesOutRounds() && alike.get(round.next().state.thread)) {
      // The proof of a skip needs this very thread to have met every value.
      withdraw(Reduction.SYMMETRIC_ACTORS);
    }
    return skip;
  }

  /** Whether a thread is only putting a test's result into words. */
  public boolean spellsOutcome(Node node) {
    return node.state.spells(program);
  }

  /** Whether another thread made an object, so that this one can have it only from a load. */
  public boolean isMadeByAnother(int thread, long ref) {
    return isMadeByAnother(thread, heap.get(ref));
  }

  /** The same for the object that a location is in. */
  public boolean isMadeByAnother(int thread, Location location) {
    return isMadeByAnother(thread, location.object);
  }

  private static boolean isMadeByAnother(int thread, Instance object) {
    return object.thread != Instance.PREBUILT
        && object.thread != thread
        && !Thread.class.isAssignableFrom(object.type);
  }

  /** Whether a value is a reference or a symbol, whose bits mean nothing in another run. */
  public static boolean isName(long value) {
    return Ref.looksLikeOne(value) || Symbols.is(value);
  }

  /** The real object for a call's operation or result, or a stand-in if there is none. */
  public @Nullable Object export(long ref) {
    if (ref == Ref.NULL) {
      return null;
    }
    Instance object = heap.get(ref);
    return object.host != null ? object.host : new History.Allocated(object.type, object.id);
  }

  public Set<Site> reachedLocally() {
    return sites.reachedLocally();
  }

  /** Adds what the automata left out. Only a finished search can show that a skip lost nothing. */
  public synchronized void noteLimits(boolean searchFinished) {
    limits.addAll(setUp.limits);
    if (!searchFinished) {
      limits.addAll(limitsAside);
    }
    if (!Collections.disjoint(parksUnseen, awaitsPermit)) {
      limits.add(
          Limit.Cause.LOOP,
          "a back-off's timed park was left out, though it could use up a later park's permit");
    }
    countdowns
        .unproven(searchFinished, options.uses(Reduction.MEMOIZED_STEPS) && !nodes.hasEvicted())
        .ifPresent(
            site ->
                limits.add(
                    Limit.Cause.LOOP,
                    "a loop that counts its rounds was explored only near its start and end",
                    site));
  }
}
