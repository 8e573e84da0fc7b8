package dev.jumpq.explorer.vm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One running method: its locals, then its operand stack. A long or double fills the first of its
 * two slots. Paused states share sealed activations, and copy one before changing it.
 */
final class Activation {
  final @Nullable Activation caller;
  final @Nullable Path callPath;
  final Code code;
  final int depth;

  /** For a constructor, the object under construction. */
  long constructing;

  final long[] slots;
  int top;

  /** The instruction under way; in a caller, the call. */
  int pc;

  private boolean sealed;
  private int hash;

  Activation(@Nullable Activation caller, Code code) {
    this.caller = caller;
    this.code = code;
    callPath = caller == null ? null : caller.path();
    depth = caller == null ? 0 : caller.depth + 1;
    slots = new long[code.maxLocals + code.maxStack];
    top = code.maxLocals;
  }

  private Activation(Activation original, @Nullable Activation caller) {
    this.caller = caller;
    callPath = original.callPath;
    code = original.code;
    depth = original.depth;
    constructing = original.constructing;
    slots = original.slots.clone();
    top = original.top;
    pc = original.pc;
  }

  Activation writable() {
    return sealed ? new Activation(this, caller) : this;
  }

  /** A copy of all frames, with each value passed through a function, outermost first. */
  Activation map(LongUnaryOperator function) {
    Activation copy = new Activation(this, caller == null ? null : caller.map(function));
    for (int slot = 0; slot < top; slot++) {
      copy.slots[slot] = function.applyAsLong(slots[slot]);
    }
    return copy;
  }

  Path path() {
    return new Path(callPath, code, pc);
  }

  /** Whether this or a caller is at an instruction of a back-off whose counter is ignored. */
  boolean inBackOff() {
    return (code.flow.inLoop(pc) && code.liveness().backsOffAt(pc))
        || (caller != null && caller.inBackOff());
  }

  /** Whether the JDK parks, waits or tries a weak CAS here for a purpose of its own. */
  boolean isCalledByJdk() {
    boolean passesOn =
        code.hidden
            || code.owner == LockSupport.class
            || code.owner == Object.class
            || code.owner == TimeUnit.class
            || (code.inJdk() && code.method.name.startsWith("weakCompareAnd"));
    return passesOn ? caller != null && caller.isCalledByJdk() : code.inJdk();
  }

  /** Forgets all that cannot affect the thread's future, so that equal futures compare equal. */
  void seal(boolean forgetsBackOff) {
    if (sealed) {
      return;
    }
    if (caller != null) {
      caller.seal(forgetsBackOff);
    }
    BitSet live = code.liveness().at(pc, forgetsBackOff);
    for (int local = 0; local < code.maxLocals; local++) {
      if (!live.get(local)) {
        slots[local] = 0;
      }
    }
    Arrays.fill(slots, top, slots.length, 0);
    hash = ((Objects.hashCode(caller) * 31 + code.hashCode()) * 31 + pc) * 31;
    hash += Arrays.hashCode(slots);
    sealed = true;
  }

  void push(long value) {
    slots[top++] = value;
  }

  void push(long value, ValueType kind) {
    if (kind != ValueType.VOID) {
      push(value);
    }
    if (kind.slots() == 2) {
      push(0);
    }
  }

  long pop() {
    return slots[--top];
  }

  long pop(ValueType kind) {
    top -= kind.slots();
    return kind == ValueType.VOID ? 0 : slots[top];
  }

  int popInt() {
    return (int) pop();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Activation that
            && code == that.code
            && pc == that.pc
            && top == that.top
            && constructing == that.constructing
            && Arrays.equals(slots, that.slots)
            && Objects.equals(caller, that.caller));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
