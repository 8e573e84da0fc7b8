package dev.jumpq.explorer.litmus;

import dev.jumpq.explorer.litmus.Statement.Block;
import dev.jumpq.explorer.litmus.Statement.Condition;
import dev.jumpq.explorer.litmus.Statement.Locked;
import dev.jumpq.explorer.litmus.Statement.Loop;
import dev.jumpq.explorer.litmus.Statement.Notify;
import dev.jumpq.explorer.litmus.Statement.Pause;
import dev.jumpq.explorer.litmus.Statement.Wait;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes parts out of a failing program for as long as it still fails. */
final class Shrinker {
  private Shrinker() {}

  static CompiledLitmus shrink(CompiledLitmus start, Predicate<CompiledLitmus> fails, Path folder) {
    Optional<CompiledLitmus> next =
        CompiledLitmus.compile(smaller(start.program()), folder).stream().filter(fails).findFirst();
    return next.map(smaller -> shrink(smaller, fails, folder)).orElse(start);
  }

  private static List<Litmus> smaller(Litmus program) {
    List<List<Statement>> threads = program.actors();
    List<Litmus> programs = new ArrayList<>();
    for (int thread = 0; thread < threads.size() && threads.size() > 1; thread++) {
      programs.add(new Litmus(replaced(threads, thread, List.of())));
    }
    for (int thread = 0; thread < threads.size(); thread++) {
      for (List<Statement> body : smaller(threads.get(thread))) {
        programs.add(new Litmus(replaced(threads, thread, List.of(body))));
      }
    }
    programs.removeIf(each -> !each.all(Loop.class).allMatch(Shrinker::setsWhatItTests));
    return programs;
  }

  private static List<List<Statement>> smaller(List<Statement> body) {
    List<List<Statement>> bodies = new ArrayList<>();
    for (int index = 0; index < body.size(); index++) {
      bodies.add(replaced(body, index, List.of()));
      if (body.get(index) instanceof Block block) {
        if (!(block instanceof Locked && needsMonitor(block))) {
          bodies.add(replaced(body, index, block.body()));
        }
        for (List<Statement> inner : smaller(block.body())) {
          bodies.add(replaced(body, index, List.of(block.withBody(inner))));
        }
      }
      if (body.get(index) instanceof Loop loop && loop.pause() != Pause.NONE) {
        Loop busy = new Loop(loop.body(), loop.again(), Pause.NONE, loop.limit(), loop.counter());
        bodies.add(replaced(body, index, List.of(busy)));
      }
    }
    return bodies;
  }

  private static boolean needsMonitor(Block block) {
    return block.flattened().anyMatch(inner -> inner instanceof Wait || inner instanceof Notify);
  }

  private static boolean setsWhatItTests(Loop loop) {
    List<String> mentioned =
        loop.flattened()
            .filter(inner -> !(inner instanceof Block || inner instanceof Statement.Assign))
            .flatMap(Statement::registers)
            .toList();
    return loop.again().stream().flatMap(Condition::registers).allMatch(mentioned::contains);
  }

  private static <T> List<T> replaced(List<T> list, int index, List<T> replacement) {
    List<T> copy = new ArrayList<>(list);
    copy.remove(index);
    copy.addAll(index, replacement);
    return copy;
  }
}
