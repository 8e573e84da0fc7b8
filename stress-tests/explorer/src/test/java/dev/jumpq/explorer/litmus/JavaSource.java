package dev.jumpq.explorer.litmus;

import static java.util.stream.Collectors.joining;

import dev.jumpq.explorer.litmus.Statement.Access;
import dev.jumpq.explorer.litmus.Statement.Allocate;
import dev.jumpq.explorer.litmus.Statement.Assign;
import dev.jumpq.explorer.litmus.Statement.Condition;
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
import dev.jumpq.explorer.litmus.Variable.Owner;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Spells a litmus program as a jcstress test. The class is its own state and result, since
 * jcstress's results hold at most eight numbers. As an {@code IntConsumer} it runs one actor.
 */
final class JavaSource {
  private static final String TEST =
      """
      import java.lang.invoke.*;
      import java.util.concurrent.locks.LockSupport;
      import org.openjdk.jcstress.annotations.*;

      @JCStressTest @State @Result @Outcome(expect = Expect.ACCEPTABLE)
      public class %s implements java.util.function.IntConsumer {
      %s}
      """;

  private static final String HANDLE =
      """
      static VarHandle handle(Class<?> owner, String name, Class<?> type) {
        try { return MethodHandles.lookup().findVarHandle(owner, name, type); }
        catch (ReflectiveOperationException e) { throw new AssertionError(e); }
      }
      """;

  private static final String BACK_OFF =
      """
      static final class BackOff {
        int step;
        void snooze() { if (step < 12) step++; else Thread.yield(); }
      }
      """;

  private static final String ARRAY =
      """
      final int[] array = new int[2];
      static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(int[].class);
      """;

  private static final String JOIN =
      """
      static void awaitEnd(Thread thread) {
        while (true) try { thread.join(); return; } catch (InterruptedException e) {}
      }
      """;

  private static final String NODES =
      """
      Node p, q;
      static class Node {
        int value; Node next;
        Node() {}
        Node(%1$s test) { test.p = this; }
        Node(int v, Node n) { value = v; next = n; }
      }
      static class Frozen extends Node {
        final int fixed; final Node link;
        Frozen(int v, Node n) { fixed = v; link = n; value = v; }
        Frozen(int v, Node n, int later) { this(v, n); if (n != null) n.value = later; }
        Frozen(%1$s test, int v, Node n) { super(test); fixed = v; link = n; value = v; }
        Frozen(int v, Node n, %1$s test) { fixed = v; link = n; value = v; test.p = this; }
      }
      static class Child extends Frozen {
        final int extra;
        Child(int v, Node n, int later) { super(v, n); if (n != null) n.value = later; extra = v; }
        Child(int v, Node n, %1$s test) { super(v, n); extra = v; test.p = this; }
      }
      """;

  private final Litmus program;
  private int loops;

  private JavaSource(Litmus program) {
    this.program = program;
  }

  static String of(Litmus program, String name) {
    return TEST.formatted(name, new JavaSource(program).members(name).indent(2));
  }

  private String members(String name) {
    StringBuilder text = new StringBuilder();
    StringBuilder dispatch = new StringBuilder();
    List<String> shown = new ArrayList<>();
    for (int thread = 0; thread < program.threads().size(); thread++) {
      if (thread < program.actors().size()) {
        text.append(braced("@Actor public void actor" + thread + "()", actor(thread)));
        dispatch.append("if (actor == %d) actor%1$d();\n".formatted(thread));
      } else {
        text.append(braced("void started" + thread + "()", actor(thread)));
      }
      for (String register : program.shownRegisters(thread)) {
        shown.add(register + "of" + thread);
      }
    }
    shown.forEach(register -> text.append("int " + register + ";\n"));
    program.shownVariables().forEach(variable -> shown.add(place(variable)));
    if (program.hasNodes()) {
      shown.add("(p == null ? -1 : p.value)");
    }
    if (program.hasTwins()) {
      shown.add("twins");
      text.append("int twins;\n");
      text.append(
          "static final VarHandle TWINS = handle(%s.class, \"twins\", int.class);\n"
              .formatted(name));
    }
    String outcome = shown.isEmpty() ? "" : " + " + String.join(" + \", \" + ", shown);
    text.append("public String toString() { return \"\"" + outcome + "; }\n");
    text.append(braced("public void accept(int actor)", dispatch.toString()));
    program.variables().forEach(variable -> text.append(declaration(variable, name)));
    program
        .all(Locked.class)
        .map(Locked::monitor)
        .distinct()
        .forEach(monitor -> text.append("final Object " + monitor + " = new Object();\n"));
    if (program.all(Loop.class).anyMatch(loop -> loop.pause() == Pause.COUNTED_IN_OBJECT)) {
      text.append(BACK_OFF);
    }
    if (program.variables().stream().anyMatch(variable -> variable.element() >= 0)) {
      text.append(ARRAY);
    }
    if (program.threads().size() > program.actors().size()) {
      text.append(JOIN);
    }
    return text + (program.hasNodes() ? NODES.formatted(name) : "") + HANDLE;
  }

  private String actor(int thread) {
    StringBuilder text = new StringBuilder();
    for (String register : program.registers(thread)) {
      text.append(
          switch (register.charAt(0)) {
            case 'r' -> "int %s = 0;\n".formatted(register);
            case 'n' -> "Node %s = null;\n".formatted(register);
            default ->
                "Thread %s = %s;\n"
                    .formatted(
                        register,
                        register.equals(Statement.SELF) ? "Thread.currentThread()" : "null");
          });
    }
    List<Statement> body = program.threads().get(thread);
    for (Statement statement : body) {
      text.append(
          statement instanceof Start start
              ? "%s = new Thread(this::started%d); %1$s.start();\n"
                  .formatted(start.target(), program.startedBy(thread, start))
              : statements(List.of(statement)));
    }
    Litmus.startsIn(body).forEach(start -> text.append("awaitEnd(" + start.target() + ");\n"));
    for (String register : program.shownRegisters(thread)) {
      text.append("this.%sof%d = %1$s;\n".formatted(register, thread));
    }
    if (program.isTwin(thread) && !program.intRegisters(thread).isEmpty()) {
      text.append("int digest = 0;\n");
      program.intRegisters(thread).forEach(r -> text.append("digest = 31 * digest + " + r + ";\n"));
      text.append("TWINS.getAndAddAcquire(this, digest * digest * digest);\n");
    }
    return text.toString();
  }

  private String declaration(Variable variable, String test) {
    if (variable.element() >= 0) {
      return "";
    }
    String text = "";
    if (variable.owner == Owner.PROGRAM && !variable.type.equals("Node")) {
      text = (isVolatile(variable) ? "volatile " : "") + variable.type + " " + variable.field;
      text += ";\n";
    }
    if (accesses(variable).stream().allMatch(this::isDirect)) {
      return text;
    }
    String owner = variable.owner == Owner.PROGRAM ? test : capitalized(variable.owner);
    return text
        + "static final VarHandle %s = handle(%s.class, \"%s\", %s.class);\n"
            .formatted(variable, owner, variable.field, variable.type);
  }

  private List<Access> accesses(Variable variable) {
    return program.all(Access.class).filter(access -> access.variable() == variable).toList();
  }

  private boolean isVolatile(Variable variable) {
    return variable.owner == Owner.PROGRAM
        && !variable.type.equals("Node")
        && variable.element() < 0
        && accesses(variable).stream().allMatch(access -> access.strength() == Strength.VOLATILE);
  }

  /** Whether it is an ordinary use of a field, which needs no handle. */
  private boolean isDirect(Access access) {
    return (access.operation() == Operation.GET || access.operation() == Operation.SET)
        && (access.strength() == Strength.PLAIN || isVolatile(access.variable()));
  }

  private String statements(List<Statement> body) {
    return body.stream().map(statement -> statement(statement).strip() + "\n").collect(joining());
  }

  private String statement(Statement statement) {
    if (statement instanceof Access access) {
      return guarded(access);
    } else if (statement instanceof Fence fence) {
      return "VarHandle." + fence.name() + "Fence();";
    } else if (statement instanceof Assign assign) {
      return assign.target() + " = " + term(assign.term(), true) + ";";
    } else if (statement instanceof Allocate allocate) {
      return allocate.target() + " = new " + construction(allocate) + ";";
    } else if (statement instanceof If branch) {
      return braced("if (" + condition(branch.condition()) + ")", statements(branch.body()));
    } else if (statement instanceof Loop loop) {
      return loop(loop);
    } else if (statement instanceof Locked locked) {
      return braced("synchronized (" + locked.monitor() + ")", statements(locked.body()));
    } else if (statement instanceof Wait wait) {
      return noting(wait.monitor() + ".wait(" + wait.timeout().millis + ")", wait.target());
    } else if (statement instanceof Sleep sleep) {
      return noting("Thread.sleep(" + sleep.timeout().millis + ")", sleep.target());
    } else if (statement instanceof Join join) {
      String call = "if (%s != null) %1$s.join(%d)".formatted(join.thread(), join.timeout().millis);
      return noting(call, join.target());
    } else if (statement instanceof TestAlive test) {
      return "%s = %s != null && %2$s.isAlive() ? 1 : 0;".formatted(test.target(), test.thread());
    } else if (statement instanceof Notify notify) {
      return notify.monitor() + (notify.all() ? ".notifyAll();" : ".notify();");
    } else if (statement instanceof Park park) {
      return park.timeout() == Timeout.NONE
          ? "LockSupport.park();"
          : "LockSupport.parkNanos(%d_000_000L);".formatted(park.timeout().millis);
    } else if (statement instanceof Wake wake) {
      return wake.interrupts()
          ? "if (%s != null) %1$s.interrupt();".formatted(wake.thread())
          : "LockSupport.unpark(%s);".formatted(wake.thread());
    }
    TestInterrupt test = (TestInterrupt) statement;
    return "%s = Thread.%s() ? 1 : 0;"
        .formatted(test.target(), test.clears() ? "interrupted" : "currentThread().isInterrupted");
  }

  private static String noting(String interruptible, String target) {
    return "try { %s; } catch (InterruptedException e) { %s = 1; }"
        .formatted(interruptible, target);
  }

  private static String place(Variable variable) {
    return variable.element() < 0 ? variable.field : "array[" + variable.element() + "]";
  }

  private String guarded(Access access) {
    String target = access.target();
    String text = (target == null ? "" : target + " = ") + access(access) + ";";
    if (access.holder() == null) {
      return text;
    }
    String otherwise =
        target == null ? "" : " else " + target + (target.startsWith("r") ? " = -1;" : " = null;");
    return "if (%s instanceof %s) %s%s"
        .formatted(access.holder(), capitalized(access.variable().owner), text, otherwise);
  }

  private String access(Access access) {
    Variable variable = access.variable();
    String holder = access.holder() == null ? "this" : access.holder();
    String operand = term(access.operand(), variable.isInt());
    if (isDirect(access)) {
      String field =
          switch (variable.owner) {
            case PROGRAM -> place(variable);
            case NODE -> holder + "." + variable.field;
            default ->
                "((%s) %s).%s".formatted(capitalized(variable.owner), holder, variable.field);
          };
      return access.operation() == Operation.GET ? field : field + " = " + operand;
    }
    String mode = capitalized(access.strength());
    String updateMode = access.strength() == Strength.VOLATILE ? "" : mode;
    String call =
        switch (access.operation()) {
          case GET -> "(%1$s) %2$s.get%3$s(%5$s)";
          case SET -> "%2$s.set%3$s(%5$s, %7$s)";
          case GET_AND_ADD -> "(%1$s) %2$s.getAndAdd%4$s(%5$s, %7$s)";
          case GET_AND_SET -> "(%1$s) %2$s.getAndSet%4$s(%5$s, %7$s)";
          case COMPARE_AND_SET ->
              updateMode.isEmpty()
                  ? "%2$s.compareAndSet(%5$s, %6$s, %7$s) ? 1 : 0"
                  : "(%1$s) %2$s.compareAndExchange%4$s(%5$s, %6$s, %7$s) == %6$s ? 1 : 0";
          case WEAK_COMPARE_AND_SET -> "%2$s.weakCompareAndSet%4$s(%5$s, %6$s, %7$s) ? 1 : 0";
        };
    String expected = term(access.expected(), variable.isInt());
    boolean inArray = variable.element() >= 0;
    String handle = inArray ? "ELEMENT" : variable.name();
    String coordinates = inArray ? "array, " + variable.element() : holder;
    return call.formatted(variable.type, handle, mode, updateMode, coordinates, expected, operand);
  }

  private static String construction(Allocate allocate) {
    String call =
        switch (allocate.construction()) {
          case NO_FINALS -> "Node(%d, %s)";
          case FINALS -> "Frozen(%d, %s)";
          case DELEGATING -> "Frozen(%d, %s, %d)";
          case LEAKING_FIRST -> "Frozen(this, %d, %s)";
          case LEAKING_LAST -> "Frozen(%d, %s, this)";
          case SUBCLASS -> "Child(%d, %s, %d)";
          case LEAKING_SUBCLASS -> "Child(%d, %s, this)";
        };
    return call.formatted(allocate.number(), term(allocate.link(), false), allocate.number() + 1);
  }

  /** Half of the plainest loops make their first read before they begin, and again at their end. */
  private static boolean isRotated(Loop loop) {
    return loop.limit() == Loop.ENDLESS
        && loop.pause() == Pause.NONE
        && !loop.again().isEmpty()
        && !loop.body().isEmpty()
        && loop.body().get(0) instanceof Access first
        && first.operation() == Operation.GET
        && String.valueOf(first).hashCode() % 2 == 0;
  }

  private String loop(Loop loop) {
    String again = loop.again().stream().map(JavaSource::condition).collect(joining(" && "));
    String body = statements(loop.body());
    if (isRotated(loop)) {
      String first = statements(loop.body().subList(0, 1));
      String rest = statements(loop.body().subList(1, loop.body().size()));
      return first + braced("while (true)", rest + "if (!(" + again + ")) break;\n" + first);
    }
    if (loop.limit() == Loop.ENDLESS && loop.pause() == Pause.NONE) {
      return braced("do", body).strip() + " while (" + again + ");";
    }
    int id = loops++;
    body += again.isEmpty() ? "" : "if (!(" + again + ")) break;\n";
    body += loop.counter() == null ? "" : loop.counter() + "++;\n";
    body +=
        switch (loop.pause()) {
          case NONE -> "";
          case SPIN -> "Thread.onSpinWait();";
          case YIELD -> "Thread.yield();";
          case COUNTED -> "if (++spins# < 50) Thread.onSpinWait(); else Thread.yield();";
          case COUNTED_IN_OBJECT -> "backOff#.snooze();";
          case NAP -> "LockSupport.parkNanos(1);";
          case COUNTED_NAP ->
              "if (++spins# < 5) Thread.onSpinWait(); else if (spins# < 99) Thread.yield();"
                  + " else LockSupport.parkNanos(1000);";
        };
    String state =
        switch (loop.pause()) {
          case COUNTED, COUNTED_NAP -> "int spins# = 0;\n";
          case COUNTED_IN_OBJECT -> "BackOff backOff# = new BackOff();\n";
          default -> "";
        };
    // The limit also picks the way to count, since a search may treat each way differently.
    String header =
        loop.limit() == Loop.ENDLESS
            ? "while (true)"
            : switch (loop.limit() % 3) {
              case 0 -> "for (int i# = 0; i# < %d; i#++)";
              case 1 -> "for (long i# = 0; i# != %d; i#++)";
              default -> "for (int i# = %d; i# != 0; i#--)";
            };
    return (state + braced(header.formatted(loop.limit()), body)).replace("#", "" + id);
  }

  private static String condition(Condition condition) {
    return condition.register()
        + (condition.equal() ? " == " : " != ")
        + term(condition.term(), condition.register().startsWith("r"));
  }

  private static String term(Term term, boolean isInt) {
    if (term.register() == null) {
      return isInt ? Integer.toString(term.constant()) : "null";
    }
    return term.register() + (term.constant() == 0 ? "" : " + " + term.constant());
  }

  private static String braced(String header, String body) {
    return header + " {\n" + body.indent(2) + "}\n";
  }

  private static String capitalized(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
