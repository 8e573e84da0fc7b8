package dev.jumpq.harness.spec;

import dev.jumpq.harness.subject.Leeway;
import dev.jumpq.harness.subject.QueueMethod;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small concurrent scenario. Once its threads are done, {@link #pollAll} shows what they left.
 *
 * @param threads the calls of each. Lincheck takes the first for the consumer, and the explorer
 *     pauses it
 */
public record Script(Start start, List<List<Operation>> threads) {

  public Stream<Operation> operations() {
    return threads.stream().flatMap(List::stream);
  }

  /** Its limit is one more than the queue can hold by then, so that a duplicate shows. */
  public Operation pollAll() {
    return new Operation(QueueMethod.POLL_ALL, 0, mostHeld() + 1);
  }

  /** The elements at the start, and all that are offered. */
  public int mostHeld() {
    return start.held() + operations().mapToInt(operation -> operation.offered().size()).sum();
  }

  /** The consumer's calls once all threads are done. They also leave no interrupt behind. */
  public List<Operation> afterwards() {
    return calls(QueueMethod.INTERRUPT)
        ? List.of(Operation.of(QueueMethod.INTERRUPTED), pollAll())
        : List.of(pollAll());
  }

  /** The calls of each thread, with those of {@link #afterwards}. */
  public List<List<Operation>> withAfterwards() {
    List<List<Operation>> all = new ArrayList<>(threads);
    all.set(0, Stream.concat(threads.get(0).stream(), afterwards().stream()).toList());
    return all;
  }

  boolean calls(QueueMethod kind) {
    return operations().anyMatch(operation -> operation.kind() == kind);
  }

  /** Whether a thread with these calls is a producer. */
  public static boolean offers(List<Operation> calls) {
    return calls.stream().anyMatch(call -> call.kind().offers());
  }

  private static boolean consumes(List<Operation> calls) {
    return calls.stream().anyMatch(call -> call.kind().consumes());
  }

  public List<String> threadNames() {
    List<String> names = new ArrayList<>();
    for (List<Operation> calls : threads) {
      if (consumes(calls)) {
        names.add(names.contains("consumer") ? "consumer " + names.size() : "consumer");
      } else {
        names.add((offers(calls) ? "producer " : "thread ") + names.size());
      }
    }
    return names;
  }

  /** Whether the subject has each method that the script calls. */
  public boolean isSupportedBy(Subject subject) {
    return operations().map(Operation::kind).allMatch(subject::has);
  }

  /** Whether the subject has its methods, and lets those threads call them. */
  public boolean isAllowedBy(Subject subject) {
    boolean traversesAnywhere = subject.has(Trait.SAFE_TRAVERSAL);
    long consumingOrSearching =
        threads.stream()
            .filter(calls -> consumes(calls) || (!traversesAnywhere && searches(calls)))
            .count();
    // An iterator does not say if its element was gone, nor addAll how many it added before it
    // threw.
    boolean shared = subject.has(Trait.MANY_CONSUMERS) && !calls(QueueMethod.ITERATOR_REMOVE);
    boolean fits = mostHeld() <= subject.capacity(start.capacity()) && !calls(QueueMethod.CLOSE);
    return isSupportedBy(subject)
        && (consumingOrSearching <= 1 || shared)
        && (producers() <= 1 || subject.has(Trait.MANY_PRODUCERS))
        && (fits || !calls(QueueMethod.ADD_ALL))
        && (!calls(QueueMethod.SIZE) || subject.has(Trait.EXACT_SIZE));
  }

  /** A size that walks the elements is judged as the traversal that it is. */
  Script withSizeOf(Subject subject) {
    if (!calls(QueueMethod.SIZE) || subject.has(Trait.EXACT_SIZE)) {
      return this;
    }
    UnaryOperator<Operation> walking =
        call -> call.kind() == QueueMethod.SIZE ? Operation.of(QueueMethod.WALKING_SIZE) : call;
    return new Script(
        start, threads.stream().map(calls -> calls.stream().map(walking).toList()).toList());
  }

  private static boolean searches(List<Operation> calls) {
    return calls.stream()
        .anyMatch(
            call -> call.kind() == QueueMethod.CONTAINS || call.kind() == QueueMethod.TO_ARRAY);
  }

  public long consumers() {
    return threads.stream().filter(Script::consumes).count();
  }

  long producers() {
    return threads.stream().filter(Script::offers).count();
  }

  /** Whether the specification allows a history of this script on the subject. */
  public boolean allows(Subject subject, List<Call> history) {
    return Linearizability.holds(start.model(subject), subject.leeway(), history);
  }

  /** Whether no order of its calls leaves a correct queue's caller waiting for ever. */
  public boolean alwaysEnds(Subject subject) {
    return alwaysEnds(new Rest(start.model(subject), threads), subject, new HashSet<>());
  }

  private record Rest(QueueModel queue, List<List<Operation>> threads) {}

  private boolean alwaysEnds(Rest rest, Subject subject, Set<Rest> seen) {
    if (!seen.add(anonymous(rest)) || rest.threads().stream().allMatch(List::isEmpty)) {
      return true;
    }
    List<Rest> successors = new ArrayList<>();
    for (int thread = 0; thread < rest.threads().size(); thread++) {
      if (!rest.threads().get(thread).isEmpty()) {
        Operation next = rest.threads().get(thread).get(0);
        List<List<Operation>> later = without(rest.threads(), thread, 0);
        rest.queue().apply(next).ifPresent(done -> successors.add(new Rest(done.next(), later)));
        if (mayDoNothing(next, rest.queue(), subject.leeway())) {
          successors.add(new Rest(rest.queue(), later));
        }
      }
    }
    return !successors.isEmpty()
        && successors.stream().allMatch(next -> alwaysEnds(next, subject, seen));
  }

  /**
   * Only a removal by value tells offered elements apart, and their orders are too many to visit.
   */
  private static Rest anonymous(Rest rest) {
    if (rest.threads().stream()
        .flatMap(List::stream)
        .anyMatch(call -> call.kind().removesByValue())) {
      return rest;
    }
    QueueModel queue = rest.queue();
    List<Integer> ages =
        queue.elements().stream()
            .map(each -> each < Start.FIRST_HELD ? 0 : Start.FIRST_HELD)
            .toList();
    return new Rest(
        new QueueModel(ages, queue.capacity(), queue.closed(), queue.interrupted()),
        rest.threads());
  }

  /** Whether {@link Linearizability} may let the call give up, in some history of this script. */
  private boolean mayDoNothing(Operation call, QueueModel queue, Leeway leeway) {
    Integer head = queue.head();
    boolean contested = (head != null && head < Start.FIRST_HELD) || consumers() > 1;
    return switch (call.kind()) {
      case TRY_OFFER, RELAXED_OFFER -> producers() > 1;
      case FILL -> producers() > 1 || call.amount() > 1;
      case RELAXED_POLL -> contested || leeway.relaxed();
      case DRAIN, DRAIN_TO -> (leeway.relaxedDrain() && contested) || leeway.relaxed();
      default -> leeway.mayMissOffer(call.kind());
    };
  }

  /** The scripts that have one more call, of any method that the subject has, in any place. */
  public List<Script> extensions(Subject subject) {
    return Extensions.of(this)
        .map(each -> each.withSizeOf(subject))
        .filter(each -> each.isAllowedBy(subject) && each.alwaysEnds(subject))
        .distinct()
        .toList();
  }

  /** Runs a script, and gives its failure or null. */
  public interface Attempt<F, X extends Exception> {
    @Nullable F failureOf(Script script) throws X;
  }

  /** The failure of the simplest script that still fails, given this one's. */
  public <F, X extends Exception> F shrink(
      F failure, Subject subject, BooleanSupplier goesOn, Attempt<F, X> attempt) throws X {
    for (Script simpler : simplifications()) {
      F again =
          goesOn.getAsBoolean() && simpler.alwaysEnds(subject) ? attempt.failureOf(simpler) : null;
      if (again != null) {
        return simpler.shrink(again, subject, goesOn, attempt);
      }
    }
    return failure;
  }

  /** The scripts that are one step simpler: without one call, or with a plainer start. */
  public List<Script> simplifications() {
    List<Script> simpler = new ArrayList<>();
    for (int thread = threads.size() - 1; thread >= 0 && operations().count() > 1; thread--) {
      for (int index = threads.get(thread).size() - 1; index >= 0; index--) {
        List<List<Operation>> fewer = without(threads, thread, index);
        fewer.subList(1, fewer.size()).removeIf(List::isEmpty);
        simpler.add(new Script(start, fewer));
      }
    }
    Stream.of(
            new Start(start.chunk(), start.capacity(), 0, start.held()),
            start.holding(start.held() / 2))
        .filter(plainer -> !plainer.equals(start))
        .forEach(plainer -> simpler.add(new Script(plainer, threads)));
    return simpler;
  }

  private static List<List<Operation>> without(
      List<List<Operation>> threads, int thread, int index) {
    List<Operation> calls = new ArrayList<>(threads.get(thread));
    calls.remove(index);
    List<List<Operation>> fewer = new ArrayList<>(threads);
    fewer.set(thread, calls);
    return fewer;
  }

  @Override
  public String toString() {
    return threads.stream().map(Script::describe).collect(Collectors.joining(" | "));
  }

  /** With a count in place of a run of equal calls. */
  private static String describe(List<Operation> calls) {
    List<String> runs = new ArrayList<>();
    for (int first = 0, end = 1; end <= calls.size(); end++) {
      if (end == calls.size() || !calls.get(end).equals(calls.get(first))) {
        runs.add(calls.get(first) + (end - first > 1 ? " x " + (end - first) : ""));
        first = end;
      }
    }
    return String.join(", ", runs);
  }
}
