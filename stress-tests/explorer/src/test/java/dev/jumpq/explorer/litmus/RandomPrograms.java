package dev.jumpq.explorer.litmus;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Draws small litmus programs. */
final class RandomPrograms {
  private final Random random;

  RandomPrograms(long seed) {
    random = new Random(seed);
  }

  /** Mostly volatile accesses and full fences, whose order is the model's hardest part. */
  Litmus straight() {
    return draw("get", "get", "get", "set", "set", "set", "fence", "fence", "update");
  }

  Litmus looping() {
    return draw("get", "set", "set", "set", "setIf", "setIf", "fence", "update", "loop", "loop");
  }

  private Litmus draw(String... kinds) {
    int count = random.nextInt(2, 5);
    String[] variables =
        random.nextBoolean() ? new String[] {"x", "y"} : new String[] {"x", "y", "z"};
    List<List<Instruction>> threads = new ArrayList<>();
    for (int thread = 0; thread < count; thread++) {
      List<Instruction> body = new ArrayList<>();
      for (int length = random.nextInt(count == 2 ? 2 : 1, 7 - count); length > 0; length--) {
        body.add(instruction(any(kinds), any(variables)));
      }
      if (List.of(kinds).contains("loop") && random.nextInt(4) == 0) {
        int from = random.nextInt(body.size());
        int to = random.nextInt(from, body.size()) + 1;
        body.add(to, new Instruction("unlock", Litmus.LOCK, "release", 0, 0));
        body.add(from, new Instruction("lock", Litmus.LOCK, "acquire", 1, 0));
      }
      threads.add(body);
    }
    threads.get(0).add(0, instruction("set", "z"));
    return new Litmus("random", threads, List.of());
  }

  private Instruction instruction(String kind, String var) {
    String op =
        switch (kind) {
          case "update" -> any("getAndAdd", "getAndSet", "compareAndSet");
          case "loop" -> any("await", "await", "await", "tryAwait", "awaitAndSet", "increment");
          default -> kind;
        };
    String mode =
        switch (op) {
          case "get", "await", "tryAwait" -> any("opaque", "acquire", "volatile", "volatile");
          case "set", "setIf" -> any("opaque", "release", "volatile", "volatile");
          case "fence" -> any("acquire", "release", "full", "full", "full");
          case "getAndAdd", "getAndSet" -> any("acquire", "release", "volatile");
          default -> "volatile";
        };
    int value =
        op.equals("await") ? random.nextInt(Instruction.PAUSE_STYLES) : random.nextInt(1, 3);
    return new Instruction(op, op.equals("fence") ? null : var, mode, value, random.nextInt(2));
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
