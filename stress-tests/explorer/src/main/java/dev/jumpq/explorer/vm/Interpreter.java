package dev.jumpq.explorer.vm;

import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Opcodes.IADD;

import dev.jumpq.explorer.bytecode.Instructions;
import dev.jumpq.explorer.model.Calls;
import dev.jumpq.explorer.model.Limit;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Runs single instructions of one thread. {@link Runner} drives it from pause to pause. */
final class Interpreter {
  private static final int DEEPEST_CALL = 2_000;

  /** By the operand of {@code NEWARRAY}, from {@code T_BOOLEAN}. */
  private static final List<Class<?>> PRIMITIVE_ARRAYS =
      List.of(
          boolean[].class,
          char[].class,
          float[].class,
          double[].class,
          byte[].class,
          short[].class,
          int[].class,
          long[].class);

  final Machine machine;
  final ThreadState state;
  final Heap heap;
  final Memory memory;
  private final SymbolUses operands;

  /** What the last entry method returned, if a reference. */
  long returned;

  /** Whether the instruction under way has itself said where to go on. */
  private boolean redirected;

  /** Whether the next instruction has paused once already, before it began. */
  boolean again;

  Interpreter(Machine machine, ThreadState state) {
    this.machine = machine;
    this.state = state;
    heap = machine.heap;
    memory = new Memory(this);
    operands = new SymbolUses(this);
  }

  /** Runs one instruction, and moves past it unless it leaves operations pending. */
  void step() {
    Activation frame = state.frame();
    redirected = false;
    int pc = frame.pc;
    machine.sites.cover(frame.code, pc);
    AbstractInsnNode node = frame.code.instructions[pc];
    if (operands.prepare(frame, node)) {
      execute(frame, node);
    }
    if (heap.isOutdated()) {
      machine.outdate();
    }
    again = false;
    if (!redirected && state.pending.isEmpty()) {
      state.frame().pc++;
    }
    if (state.pending.isEmpty()) {
      machine.sites.coverJump(frame.code, pc, frame.pc);
    }
  }

  private void execute(Activation frame, AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof VarInsnNode variable && opcode != RET) {
      if (opcode <= ALOAD) {
        frame.push(frame.slots[variable.var], Arithmetic.typed(opcode - ILOAD));
      } else {
        frame.slots[variable.var] = frame.pop(Arithmetic.typed(opcode - ISTORE));
      }
    } else if (opcode <= LDC) {
      constant(frame, node);
    } else if (opcode <= SALOAD) {
      int index = frame.popInt();
      memory.read(memory.element(frame.pop(), index), Mode.PLAIN);
    } else if (opcode <= SASTORE) {
      long value =
          frame.pop(opcode <= AASTORE ? Arithmetic.typed(opcode - IASTORE) : ValueType.INT);
      int index = frame.popInt();
      Memory.Target target = memory.element(frame.pop(), index);
      memory.checkStore(target.ref(), value);
      memory.write(target, Mode.PLAIN, value);
    } else if (node instanceof IincInsnNode increment) {
      long old = frame.slots[increment.var];
      frame.slots[increment.var] =
          Symbols.is(old)
              ? heap.symbols.apply(IADD, old, increment.incr)
              : (int) (old + increment.incr);
    } else if (opcode <= DCMPG) {
      Arithmetic.run(opcode, frame, heap.symbols);
    } else if (node instanceof JumpInsnNode jump) {
      if (opcode == GOTO || Arithmetic.jumps(opcode, frame)) {
        jump(frame, jump.label);
      }
    } else if (node instanceof FieldInsnNode field) {
      field(frame, field);
    } else if (node instanceof MethodInsnNode call) {
      call(frame, call);
    } else if (Instructions.isReturn(opcode)) {
      leave(frame);
    } else {
      executeRare(frame, node);
    }
  }

  private void executeRare(Activation frame, AbstractInsnNode node) {
    switch (node.getOpcode()) {
      case TABLESWITCH -> {
        TableSwitchInsnNode table = (TableSwitchInsnNode) node;
        int key = frame.popInt();
        boolean listed = key >= table.min && key <= table.max;
        jump(frame, listed ? table.labels.get(key - table.min) : table.dflt);
      }
      case LOOKUPSWITCH -> {
        LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) node;
        int index = lookup.keys.indexOf(frame.popInt());
        jump(frame, index < 0 ? lookup.dflt : lookup.labels.get(index));
      }
      case INVOKEDYNAMIC -> {
        Code target =
            link(frame, Code.class, () -> Dynamic.link(frame.code, (InvokeDynamicInsnNode) node));
        invoke(target, arguments(frame, target.parameters));
      }
      case NEW -> allocated(frame, memory.allocate(type(frame, node)));
      case NEWARRAY -> {
        Class<?> type = PRIMITIVE_ARRAYS.get(((IntInsnNode) node).operand - T_BOOLEAN);
        allocated(frame, memory.allocateArray(type, frame.popInt()));
      }
      case ANEWARRAY ->
          allocated(frame, memory.allocateArray(type(frame, node).arrayType(), frame.popInt()));
      case MULTIANEWARRAY -> {
        MultiANewArrayInsnNode array = (MultiANewArrayInsnNode) node;
        frame.top -= array.dims;
        allocated(frame, nested(frame.code.resolve(array.desc), frame, frame.top, array.dims));
      }
      case ARRAYLENGTH -> frame.push(heap.get(frame.pop()).size);
      case ATHROW -> {
        unwind(heap.get(frame.pop()).ref());
        redirected = true;
      }
      case CHECKCAST -> {
        if (frame.slots[frame.top - 1] != Ref.NULL) {
          memory.checkCast(frame.slots[frame.top - 1], type(frame, node));
        }
      }
      case INSTANCEOF -> frame.push(memory.isInstance(frame.pop(), type(frame, node)) ? 1 : 0);
      case MONITORENTER -> memory.enter(frame.pop(), 1);
      case MONITOREXIT -> memory.exit(frame.pop(), 1);
      default -> throw new Unsupported("the instruction with opcode " + node.getOpcode());
    }
  }

  private void constant(Activation frame, AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof IntInsnNode number) {
      frame.push(number.operand);
    } else if (node instanceof LdcInsnNode load) {
      if (load.cst instanceof Number number) {
        boolean wide = number instanceof Long || number instanceof Double;
        frame.push(Symbols.plain(ValueType.unbox(number)), wide ? ValueType.LONG : ValueType.INT);
      } else if (load.cst instanceof String text) {
        frame.push(heap.adopt(link(frame, String.class, text::intern)));
      } else if (load.cst instanceof Type type && type.getSort() != Type.METHOD) {
        frame.push(heap.adopt(frame.code.resolve(type.getInternalName())));
      } else if (load.cst instanceof Glue.Real real) {
        frame.push(heap.value(real.value(), real.kind()), real.kind());
      } else if (load.cst instanceof Type || load.cst instanceof Handle) {
        frame.push(
            heap.adopt(link(frame, Object.class, () -> Jvm.constant(frame.code.owner, load.cst))));
      } else {
        throw new Unsupported("the constant " + load.cst);
      }
    } else if (opcode >= DCONST_0) {
      frame.push(ValueType.bits((double) (opcode - DCONST_0)), ValueType.DOUBLE);
    } else if (opcode >= FCONST_0) {
      frame.push(ValueType.bits((float) (opcode - FCONST_0)));
    } else if (opcode >= LCONST_0) {
      frame.push(opcode - LCONST_0, ValueType.LONG);
    } else if (opcode != NOP) {
      frame.push(opcode == ACONST_NULL ? Ref.NULL : opcode - ICONST_0);
    }
  }

  private void jump(Activation frame, LabelNode label) {
    frame.pc = frame.code.flow.indexOf(label);
    redirected = true;
  }

  private static <T> T link(Activation frame, Class<T> type, Supplier<T> resolver) {
    Object known = frame.code.links[frame.pc];
    if (known == null) {
      known = frame.code.link(frame.pc, resolver.get());
    }
    return type.cast(known);
  }

  private Class<?> type(Activation frame, AbstractInsnNode node) {
    return link(
        frame,
        Class.class,
        () -> {
          Class<?> type = frame.code.resolve(((TypeInsnNode) node).desc);
          if (node.getOpcode() == NEW) {
            machine.initialize(type);
          }
          return type;
        });
  }

  private void allocated(Activation frame, long ref) {
    if (frame.code.hidden) {
      frame.push(ref);
    } else {
      memory.pushAllocated(ref);
    }
  }

  private long nested(Class<?> type, Activation frame, int lengthSlot, int dimensions) {
    int length = (int) frame.slots[lengthSlot];
    for (int slot = lengthSlot; slot < lengthSlot + dimensions; slot++) {
      Memory.checkLength((int) frame.slots[slot]);
    }
    long array = memory.allocateArray(type, length);
    for (int index = 0; dimensions > 1 && index < length; index++) {
      long row = nested(type.getComponentType(), frame, lengthSlot + 1, dimensions - 1);
      memory.write(memory.element(array, index), Mode.PLAIN, row);
    }
    return array;
  }

  private void field(Activation frame, FieldInsnNode node) {
    int opcode = node.getOpcode();
    boolean isStatic = opcode == GETSTATIC || opcode == PUTSTATIC;
    ClassLayout.Slot field =
        link(
            frame,
            ClassLayout.Slot.class,
            () -> {
              ClassLayout.Slot found =
                  ClassLayout.of(frame.code.resolve(node.owner)).field(node.name);
              if (isStatic) {
                machine.initialize(found.owner());
              }
              return found;
            });
    boolean writes = opcode == PUTSTATIC || opcode == PUTFIELD;
    long value = writes ? frame.pop(field.kind()) : 0;
    long holder = isStatic ? heap.statics(field.owner()) : frame.pop();
    if (writes) {
      memory.write(
          new Memory.Target(holder, field.index(), field.kind()), Memory.modeOf(field), value);
    } else {
      memory.readField(holder, field);
    }
  }

  private void call(Activation frame, MethodInsnNode node) {
    if (mayOverflow(frame, node)) {
      return;
    } else if (Handles.isPolymorphic(node)) {
      ValueType[] kinds = Code.kinds(node.desc, true);
      if (operands.prepareCall(frame, frame.code.resolve(node.owner), node.name, kinds)) {
        Handles.invoke(this, node, arguments(frame, kinds));
      }
      return;
    }
    Code target =
        link(
            frame,
            Code.class,
            () -> {
              if (node instanceof Glue.Direct direct) {
                return direct.target;
              }
              Code found = Methods.of(frame.code.resolve(node.owner)).resolve(node.name, node.desc);
              if (node.getOpcode() == INVOKESTATIC) {
                machine.initialize(found.owner);
              }
              return found;
            });
    if (node.getOpcode() != INVOKESTATIC) {
      Class<?> receiver = heap.get(frame.slots[frame.top - target.parameterSlots]).type;
      target = node.getOpcode() == INVOKESPECIAL ? target : Methods.of(receiver).select(target);
    }
    if (target.intrinsic == null
        || target.intrinsic instanceof Intrinsic.Replacement
        || operands.prepareCall(frame, target.owner, target.method.name, target.parameters)) {
      invoke(target, arguments(frame, target.parameters));
    }
  }

  private boolean mayOverflow(Activation frame, MethodInsnNode call) {
    return machine.options.failingCalls() != null
        && !again
        && !frame.code.hidden
        && !call.owner.equals(Type.getInternalName(Calls.class))
        && memory.pauseBeforeCall(
            call.owner.substring(call.owner.lastIndexOf('/') + 1) + "." + call.name);
  }

  /** Notes that the instruction under way does less than the real JVM may. */
  void limit(Limit.Cause kind, String what) {
    machine.limits.add(kind, what, memory.here().site);
  }

  private static long[] arguments(Activation frame, ValueType[] kinds) {
    long[] arguments = new long[kinds.length];
    for (int index = kinds.length - 1; index >= 0; index--) {
      arguments[index] = frame.pop(kinds[index]);
    }
    return arguments;
  }

  /** Starts a method, or does its work at once if the explorer models it. */
  void invoke(Code target, long... arguments) {
    if (target.intrinsic != null
        && state.frame != null
        && !SymbolUses.keepsSymbols(target, arguments)
        && target.intrinsic.run(this, arguments)) {
      return;
    } else if (target.instructions.length == 0) {
      throw new Unsupported(
          (target.is(ACC_NATIVE) ? "the native method " : "the abstract method ") + target);
    }
    Activation callee = new Activation(state.frame, target);
    if (callee.depth > DEEPEST_CALL) {
      throw new Unsupported("calls nested more than " + DEEPEST_CALL + " deep");
    }
    int slot = 0;
    for (int index = 0; index < arguments.length; index++) {
      callee.slots[slot] = arguments[index];
      slot += target.parameters[index].slots();
    }
    if (target.method.name.equals("<init>")) {
      callee.constructing = arguments[0];
    }
    state.frame = callee;
    redirected = true;
  }

  private void leave(Activation frame) {
    long value = frame.pop(frame.code.result);
    if (frame.caller == null) {
      returned = frame.code.result == ValueType.REFERENCE ? value : Ref.NULL;
      if (returned != Ref.NULL) {
        heap.noteRead(heap.get(returned));
      }
      state.frame = null;
      redirected = true;
      return;
    }
    Activation caller = frame.caller.writable();
    state.frame = caller;
    caller.push(
        frame.code.drawsRandomly() ? heap.symbols.drawn(value, SetUp.RANDOM) : value,
        frame.code.result);
    if (frame.constructing == Ref.NULL) {
      return;
    } else if (frame.code.owner == String.class && caller.constructing != frame.constructing) {
      Natives.finishString(this, frame.constructing);
    } else if (frame.code.setsFinals()) {
      memory.freeze(frame.constructing, frame.code.owner, frame.path());
    }
  }

  /** Goes to the handler of an exception, or ends the thread with it. */
  void unwind(long exception) {
    Path thrownAt = state.frame().path();
    for (Activation each = state.frame; each != null; each = each.caller) {
      for (org.objectweb.asm.tree.TryCatchBlockNode handler : each.code.flow.handlers(each.pc)) {
        if (handler.type == null || memory.isInstance(exception, each.code.resolve(handler.type))) {
          Activation frame = each.writable();
          frame.top = frame.code.maxLocals;
          frame.push(exception);
          frame.pc = frame.code.flow.indexOf(handler.handler);
          state.frame = frame;
          StackTraces.noteCatch(this, handler.type, exception);
          return;
        }
      }
    }
    end(
        Op.Type.THROWN,
        Objects.requireNonNullElse(state.raisedAt, thrownAt),
        describe(exception, 3));
  }

  private String describe(long exception, int causes) {
    ClassLayout throwable = ClassLayout.of(Throwable.class);
    Class<?> type = heap.get(exception).type;
    long message = memory.peek(exception, throwable.field("detailMessage"));
    boolean wrapper = type == java.lang.reflect.InvocationTargetException.class;
    long cause =
        memory.peek(
            exception, wrapper ? ClassLayout.of(type).field("target") : throwable.field("cause"));
    boolean caused = causes > 0 && cause != Ref.NULL && Ref.id(cause) != Ref.id(exception);
    return type.getName()
        + (message == Ref.NULL ? "" : ": " + heap.host(message))
        + (caused ? ", caused by " + describe(cause, causes - 1) : "");
  }

  /** Ends the thread. Its other state is dropped, so that equal endings are one node. */
  void end(Op.Type type, Path path, String text) {
    state.frame = null;
    state.raisedAt = null;
    state.delivery = Delivery.NOTHING;
    state.pending.clear();
    state.pending.add(
        Op.of(type, machine.sites.at(path, Site.SiteType.OTHER, "", Mode.PLAIN), 0, text));
  }
}
