package dev.jumpq.explorer.search;

import dev.jumpq.explorer.model.History;
import dev.jumpq.explorer.vm.Machine;
import dev.jumpq.explorer.vm.Op;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads the calls out of executions, for one worker, and has each distinct history judged once. */
final class Histories {
  private static final int MOST_CACHED = 50_000;

  /** A history's outcome id, and what the judge found wrong with it. */
  record Verdict(String id, Optional<String> problem) {}

  /** A judge behind a lock and a cache, shared by all workers. */
  static final class CachedJudge {
    private final Function<History, Optional<String>> judge;
    private final Map<History, Verdict> verdicts = new LinkedHashMap<>();

    CachedJudge(Function<History, Optional<String>> judge) {
      this.judge = judge;
    }

    synchronized Verdict verdictOn(History history) {
      return bounded(verdicts).computeIfAbsent(history, this::judge);
    }

    private Verdict judge(History history) {
      Optional<String> problem = judge.apply(history);
      String results =
          history.calls().stream()
              .map(call -> String.valueOf(call.result()))
              .collect(Collectors.joining(", "));
      String id = history.calls().isEmpty() ? "completed" : results;
      return new Verdict(problem.isPresent() ? id + " (rejected)" : id, problem);
    }
  }

  private final CachedJudge bench;
  private final Map<LongBuffer, Verdict> verdicts = new LinkedHashMap<>();

  /** For each call: its thread, operation, result, and the count for each thread before it. */
  private long[] encoded = new long[64];

  private int length;

  Histories(CachedJudge bench) {
    this.bench = bench;
  }

  private static <K> Map<K, Verdict> bounded(Map<K, Verdict> cache) {
    if (cache.size() == MOST_CACHED) {
      cache.clear();
    }
    return cache;
  }

  /** {@code before} gives what happens before an event. */
  Verdict verdictOn(Execution execution, Function<Event, int[]> before) {
    encode(execution.graph, before);
    Verdict verdict = verdicts.get(LongBuffer.wrap(encoded, 0, length));
    if (verdict == null) {
      verdict = bench.verdictOn(decode(execution.machine, execution.threads));
      bounded(verdicts).put(LongBuffer.wrap(Arrays.copyOf(encoded, length)), verdict);
    }
    return verdict;
  }

  /** Lists the calls from the last thread's last to the first thread's first. */
  private void encode(Graph graph, Function<Event, int[]> before) {
    length = 0;
    for (int thread = graph.threads - 1; thread >= 0; thread--) {
      for (Event end = markUpTo(graph, graph.last[thread]); end.index != 0; ) {
        Event begin = markUpTo(graph, end.previous);
        if (begins(end) || !begins(begin)) {
          throw new IllegalArgumentException(
              "each Calls.begin needs one Calls.end before the next");
        }
        encodeCall(graph, begin, end, before.apply(begin));
        end = markUpTo(graph, begin.previous);
      }
    }
  }

  /** Describes the calls so far and how many have ended in each view. */
  static void describe(Graph graph, Views views, Description out) {
    for (int thread = 0; thread < graph.threads; thread++) {
      for (Event mark = markUpTo(graph, graph.last[thread]);
          mark.index != 0;
          mark = markUpTo(graph, mark.previous)) {
        out.add(begins(mark) ? 1 : 2);
        out.add(mark.node().op.operand());
        for (int other = 0; begins(mark) && other < graph.threads; other++) {
          out.add(graph.events[mark.before[other]].endedCalls);
        }
      }
      out.add(0);
      for (int view = 0; view < views.size(); view++) {
        out.add(graph.events[views.get(view)[thread]].endedCalls);
      }
    }
  }

  private static Event markUpTo(Graph graph, int index) {
    return graph.events[graph.events[index].callMark];
  }

  private static boolean begins(Event mark) {
    return mark.index != 0 && mark.node().type == Op.Type.CALL;
  }

  private void encodeCall(Graph graph, Event begin, Event end, int[] before) {
    if (encoded.length < length + 3 + before.length) {
      encoded = Arrays.copyOf(encoded, 2 * (length + 3 + before.length));
    }
    encoded[length++] = begin.thread;
    encoded[length++] = begin.node().op.operand();
    encoded[length++] = end.node().op.operand();
    for (int seen : before) {
      encoded[length++] = graph.events[seen].endedCalls;
    }
  }

  private History decode(Machine machine, int threads) {
    List<History.Call> calls = new ArrayList<>();
    for (int at = length - 3 - threads; at >= 0; at -= 3 + threads) {
      int thread = (int) encoded[at];
      List<Integer> after =
          Arrays.stream(encoded, at + 3, at + 3 + threads).mapToObj(count -> (int) count).toList();
      Object operation = Objects.requireNonNull(machine.export(encoded[at + 1]), "an operation");
      calls.add(
          new History.Call(
              thread, after.get(thread), operation, machine.export(encoded[at + 2]), after));
    }
    return new History(calls);
  }
}
