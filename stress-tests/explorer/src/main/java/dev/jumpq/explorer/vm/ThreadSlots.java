package dev.jumpq.explorer.vm;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Makes room for the threads that a program starts. A search has a fixed number of threads, so the
 * nth start by one thread gets a slot that lies dormant until then. A start that has no slot yet
 * adds one, and the search begins again.
 */
final class ThreadSlots {
  /** A monitor's wait set holds 31 threads, and few searches of that many end. */
  static final int MOST_STARTED = 24;

  private static final String UNNAMED = "thread";

  /** The real object through which a thread is handed to the search's thread that runs it. */
  static final class Slot {
    final int parent;
    final Program.ThreadBody body;

    boolean named;

    // Only interpreted code uses these.
    @Nullable Thread thread;
    @Nullable Object container;

    Slot(int parent) {
      this.parent = parent;
      body = Program.ThreadBody.named("", List.of(entry("runSlot", Slot.class, this)));
    }
  }

  final List<Slot> slots = new CopyOnWriteArrayList<>();

  private final Set<Instance> joiners = new HashSet<>();
  private final Set<Instance> interrupted = new HashSet<>();

  private static <T> Program.Entry entry(String name, Class<T> parameter, T argument) {
    Method model = Jvm.method(ThreadLifeModels.class, name, parameter);
    return new Program.Entry(model, List.of(argument));
  }

  /** An arbiter joins the actors, since threads that they started may run beside it. */
  List<Program.ThreadBody> addTo(Program declared, boolean announcesEnds) {
    List<Program.ThreadBody> threads = new ArrayList<>();
    for (Program.ThreadBody body : declared.threads()) {
      List<Program.Entry> entries = new ArrayList<>(body.entries());
      if (declared.arbitrated() && threads.size() == declared.lastDeclared()) {
        threads.forEach(actor -> entries.add(0, entry("awaitEnd", Thread.class, actor.thread())));
      }
      if (announcesEnds || declared.arbitrated()) {
        int end = entries.size() - (entries.get(entries.size() - 1).spells() ? 1 : 0);
        entries.add(end, entry("end", Thread.class, body.thread()));
      }
      threads.add(new Program.ThreadBody(body.thread(), entries));
    }
    slots.forEach(slot -> threads.add(slot.body));
    return threads;
  }

  /** The slot for a thread's next start. It takes the name of the first thread that it gets. */
  synchronized Slot claim(Interpreter thread, String name) {
    int earlier = thread.state.starts++;
    for (Slot slot : slots) {
      if (slot.parent == thread.state.thread && earlier-- == 0) {
        if (!slot.named) {
          name(slot, name.isEmpty() ? UNNAMED : name, thread.machine.program);
        }
        return slot;
      }
    }
    if (slots.size() == MOST_STARTED) {
      throw new Unsupported("more than " + MOST_STARTED + " started threads");
    }
    slots.add(new Slot(thread.state.thread));
    thread.machine.outdate();
    throw new Unsupported("a thread that has no slot yet");
  }

  private static void name(Slot slot, String wanted, Program program) {
    String name = wanted;
    for (int number = 2; program.names().contains(name); number++) {
      name = wanted + "#" + number;
    }
    slot.body.thread().setName(name);
    slot.named = true;
  }

  synchronized void noteJoin(Machine machine, Instance joiner) {
    joiners.add(joiner);
    if (interrupted.contains(joiner)) {
      machine.refine(Refinement.INTERRUPTED_JOINS);
    }
  }

  synchronized void noteInterrupt(Machine machine, Instance target) {
    interrupted.add(target);
    if (joiners.contains(target)) {
      machine.refine(Refinement.INTERRUPTED_JOINS);
    }
  }
}
