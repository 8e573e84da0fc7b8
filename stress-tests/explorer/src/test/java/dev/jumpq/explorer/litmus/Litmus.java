package dev.jumpq.explorer.litmus;

import static java.util.stream.Collectors.joining;

import dev.jumpq.explorer.litmus.Statement.Access;
import dev.jumpq.explorer.litmus.Statement.Allocate;
import dev.jumpq.explorer.litmus.Statement.Start;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A small concurrent program. An outcome lists each thread's {@code int} registers, then the final
 * values of the {@code int} variables, and then the value in the node that {@code p} ends with.
 *
 * <p>Twins would differ if each had fields for its registers. So each reads its registers as the
 * digits of a number in base 31, and the outcome ends with the sum of the cubes of those numbers.
 *
 * @param threads the actors, and then the threads that each one in the list starts
 */
record Litmus(List<List<Statement>> actors, List<List<Statement>> threads) {
  /** The outcome of every execution that never ends. */
  static final String HANG = "hang";

  /** Ends the name of a register that is no part of the outcome. */
  static final String UNSHOWN = "unshown";

  Litmus(List<List<Statement>> actors) {
    this(actors, withStarted(actors));
  }

  private static List<List<Statement>> withStarted(List<List<Statement>> actors) {
    List<List<Statement>> threads = new ArrayList<>(actors);
    for (int thread = 0; thread < threads.size(); thread++) {
      startsIn(threads.get(thread)).forEach(start -> threads.add(start.body()));
    }
    return threads;
  }

  static List<Start> startsIn(List<Statement> thread) {
    return thread.stream().filter(Start.class::isInstance).map(Start.class::cast).toList();
  }

  /** The index of the thread that one of a thread's statements starts. */
  int startedBy(int thread, Start start) {
    return actors.size()
        + threads.stream().limit(thread).mapToInt(earlier -> startsIn(earlier).size()).sum()
        + startsIn(threads.get(thread)).indexOf(start);
  }

  static String id(List<Integer> outcome) {
    return outcome.stream().map(Object::toString).collect(joining(", "));
  }

  /** The statements of one type, in all threads and at any depth. */
  <T extends Statement> Stream<T> all(Class<T> type) {
    return threads.stream()
        .flatMap(List::stream)
        .flatMap(Statement::flattened)
        .filter(type::isInstance)
        .map(type::cast);
  }

  List<String> registers(int thread) {
    return threads.get(thread).stream()
        .flatMap(Statement::flattened)
        .flatMap(Statement::registers)
        .distinct()
        .toList();
  }

  List<String> intRegisters(int thread) {
    return registers(thread).stream()
        .filter(name -> name.startsWith("r") && !name.endsWith(UNSHOWN))
        .toList();
  }

  List<String> shownRegisters(int thread) {
    return isTwin(thread) ? List.of() : intRegisters(thread);
  }

  /** Whether another thread has the same statements. */
  boolean isTwin(int thread) {
    return Collections.frequency(threads, threads.get(thread)) > 1;
  }

  boolean hasTwins() {
    return threads.stream().distinct().count() < threads.size();
  }

  List<Variable> variables() {
    return all(Access.class).map(Access::variable).distinct().sorted().toList();
  }

  List<Variable> shownVariables() {
    return variables().stream()
        .filter(variable -> variable.isInt() && variable.owner == Variable.Owner.PROGRAM)
        .toList();
  }

  boolean hasNodes() {
    return all(Allocate.class).findAny().isPresent()
        || all(Statement.class).flatMap(Statement::registers).anyMatch(r -> r.startsWith("n"))
        || variables().stream().anyMatch(variable -> variable.type.equals("Node"));
  }
}
