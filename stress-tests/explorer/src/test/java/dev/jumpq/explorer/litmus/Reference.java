package dev.jumpq.explorer.litmus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * RC11 by brute force, sharing nothing with the explorer: tries every interleaving, source and
 * coherence order, and tests the axioms on whole relations. A loop is its last round.
 */
final class Reference {
  static final String HANG = "hang";

  private static final int INITIAL = -1;
  private static final int PER_THREAD = 8;

  /** The id gives the thread and the instruction. Source and written are null where unused. */
  private record Event(int id, String var, String mode, Integer source, Integer written) {
    boolean is(String... modes) {
      return List.of(modes).contains(mode);
    }
  }

  private record State(
      List<Event> events, Map<String, List<Integer>> coherence, List<Progress> threads) {}

  private record Progress(int pc, List<Integer> results) {}

  private final Litmus program;
  private final Set<List<Object>> visited = new HashSet<>();
  private final Set<String> outcomes = new TreeSet<>();

  private Reference(Litmus program) {
    this.program = program;
  }

  static Set<String> outcomes(Litmus program) {
    Reference reference = new Reference(program);
    List<Progress> start = program.threads().stream().map(t -> new Progress(0, List.of())).toList();
    reference.visit(new State(List.of(), Map.of(), start));
    return reference.outcomes;
  }

  private void visit(State state) {
    if (!visited.add(List.of(Set.copyOf(state.events), state.coherence, state.threads))
        || !isConsistent(state)) {
      return;
    }
    boolean waits = false;
    boolean moves = false;
    for (int thread = 0; thread < state.threads.size(); thread++) {
      if (state.threads.get(thread).pc < program.threads().get(thread).size()) {
        waits = true;
        moves |= step(state, thread);
      }
    }
    if (!moves) {
      List<Integer> outcome = new ArrayList<>();
      state.threads.forEach(thread -> outcome.addAll(thread.results));
      for (String var : program.variables()) {
        List<Integer> order = order(state, var);
        outcome.add(value(state, order.get(order.size() - 1)));
      }
      outcomes.add(waits ? HANG : Litmus.id(outcome));
    }
  }

  /** Visits each way to run a thread's next instruction, and says if the latest write is one. */
  private boolean step(State state, int thread) {
    Progress progress = state.threads.get(thread);
    Instruction next = program.threads().get(thread).get(progress.pc);
    int id = thread * PER_THREAD + progress.pc;
    int last = progress.results.isEmpty() ? 0 : progress.results.get(progress.results.size() - 1);
    if (next.var() == null || (next.op().equals("setIf") && last != next.expect())) {
      String mode = next.var() == null ? next.mode() : "skipped";
      extend(state, new Event(id, null, mode, null, null), 0, 0);
      return true;
    }
    List<Integer> order = order(state, next.var());
    boolean enabled = false;
    for (int at = 0; at < order.size(); at++) {
      int old = value(state, order.get(at));
      boolean matches = old == next.expect();
      enabled = matches || !List.of("await", "awaitAndSet", "lock").contains(next.op());
      boolean reads = !List.of("set", "setIf", "unlock").contains(next.op());
      Integer written =
          switch (next.op()) {
            case "get", "await", "tryAwait" -> null;
            case "getAndAdd" -> old + next.value();
            case "increment" -> old + 1;
            case "compareAndSet" -> matches ? Integer.valueOf(next.value()) : null;
            default -> next.value();
          };
      boolean tests = next.op().equals("compareAndSet") || next.op().equals("tryAwait");
      if (enabled) {
        Event event = new Event(id, next.var(), next.mode(), reads ? order.get(at) : null, written);
        extend(state, event, at + 1, tests ? (matches ? 1 : 0) : old);
      }
    }
    return enabled;
  }

  private void extend(State state, Event event, int position, int result) {
    int thread = event.id / PER_THREAD;
    Progress progress = state.threads.get(thread);
    List<Integer> results = new ArrayList<>(progress.results);
    if (program.threads().get(thread).get(progress.pc).hasResult()) {
      results.add(result);
    }
    List<Progress> threads = new ArrayList<>(state.threads);
    threads.set(thread, new Progress(progress.pc + 1, results));
    List<Event> events = new ArrayList<>(state.events);
    if (!event.is("skipped")) {
      events.add(event);
    }
    Map<String, List<Integer>> coherence = new HashMap<>(state.coherence);
    if (event.written != null) {
      List<Integer> order = new ArrayList<>(order(state, event.var));
      order.add(position, event.id);
      coherence.put(event.var, order);
    }
    visit(new State(events, coherence, threads));
  }

  private static List<Integer> order(State state, String var) {
    return state.coherence.getOrDefault(var, List.of(INITIAL));
  }

  private static int value(State state, int write) {
    return state.events.stream().filter(e -> e.id == write).mapToInt(e -> e.written).sum();
  }

  private static boolean isConsistent(State state) {
    List<Event> all = state.events;
    BiPredicate<Event, Event> together = (a, b) -> a.var != null && a.var.equals(b.var);
    Relation sameVar = Relation.of(all, together);
    Relation po = Relation.of(all, (a, b) -> a.id < b.id && a.id / PER_THREAD == b.id / PER_THREAD);
    Relation rf = Relation.of(all, (a, b) -> b.source != null && b.source == a.id);
    Relation mo =
        Relation.of(
            all, (a, b) -> together.test(a, b) && a.written != null && precedes(state, a.id, b));
    Relation rb =
        Relation.of(
            all,
            (a, b) ->
                together.test(a, b)
                    && a.id != b.id
                    && a.source != null
                    && precedes(state, a.source, b));
    Relation fences = Relation.on(all, e -> e.var == null);
    Relation same = Relation.on(all, e -> true);
    Relation sw =
        Relation.on(all, e -> e.is("release", "volatile", "full"))
            .then(same.or(fences.then(po)))
            .then(rf.closure())
            .then(same.or(po.then(fences)))
            .then(Relation.on(all, e -> e.is("acquire", "volatile", "full")));
    Relation hb = po.or(sw).closure();
    Relation eco = rf.or(mo).or(rb).closure();
    Relation apart = po.minus(sameVar);
    Relation scb = po.or(apart.then(hb).then(apart)).or(hb.minus(hb.minus(sameVar))).or(mo).or(rb);
    Relation full = Relation.on(all, e -> e.is("full"));
    Relation sc = Relation.on(all, e -> e.is("volatile", "full"));
    Relation psc =
        sc.or(full.then(hb))
            .then(scb)
            .then(sc.or(hb.then(full)))
            .or(full.then(hb.or(hb.then(eco).then(hb))).then(full));
    // An update that is not next to its source makes a cycle in eco.
    return eco.isIrreflexive() && hb.then(eco).isIrreflexive() && psc.closure().isIrreflexive();
  }

  private static boolean precedes(State state, int write, Event other) {
    List<Integer> order = order(state, other.var);
    return order.indexOf(write) < order.indexOf(other.id);
  }

  /** A row of bits for each event. */
  private static final class Relation {
    private final int[] rows;

    private Relation(int size) {
      rows = new int[size];
    }

    static Relation of(List<Event> events, BiPredicate<Event, Event> holds) {
      Relation result = new Relation(events.size());
      for (int a = 0; a < events.size(); a++) {
        for (int b = 0; b < events.size(); b++) {
          result.rows[a] |= holds.test(events.get(a), events.get(b)) ? 1 << b : 0;
        }
      }
      return result;
    }

    static Relation on(List<Event> events, Predicate<Event> holds) {
      return of(events, (a, b) -> a.id == b.id && holds.test(a));
    }

    private Relation map(IntUnaryOperator row) {
      Relation result = new Relation(rows.length);
      Arrays.setAll(result.rows, row);
      return result;
    }

    Relation or(Relation other) {
      return map(a -> rows[a] | other.rows[a]);
    }

    Relation minus(Relation other) {
      return map(a -> rows[a] & ~other.rows[a]);
    }

    Relation then(Relation other) {
      return map(
          a -> {
            int reached = 0;
            for (int rest = rows[a]; rest != 0; rest &= rest - 1) {
              reached |= other.rows[Integer.numberOfTrailingZeros(rest)];
            }
            return reached;
          });
    }

    Relation closure() {
      Relation longer = or(then(this));
      return Arrays.equals(longer.rows, rows) ? this : longer.closure();
    }

    boolean isIrreflexive() {
      return IntStream.range(0, rows.length).allMatch(a -> (rows[a] >> a & 1) == 0);
    }
  }
}
