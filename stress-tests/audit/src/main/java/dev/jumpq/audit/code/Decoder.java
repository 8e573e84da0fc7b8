package dev.jumpq.audit.code;

import dev.jumpq.audit.code.Access.AccessType;
import dev.jumpq.audit.code.Operands.Operand;
import dev.jumpq.explorer.bytecode.AccessMethod;
import dev.jumpq.explorer.model.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Recognises the instructions that access memory or fence it, in each of Java's spellings. */
final class Decoder {
  private static final Pattern API =
      Pattern.compile(
          "java/lang/invoke/VarHandle|(?:sun|jdk/internal)/misc/Unsafe|java/util/concurrent/atomic/"
              + "Atomic(Boolean|Integer|Long|Reference)(Array|FieldUpdater)?");

  /** In the order of the array opcodes. */
  private static final List<String> ELEMENTS =
      List.of("int", "long", "float", "double", "Object", "byte", "char", "short");

  /**
   * An access as one method sees it: a caller's arguments may yet tell its field and value.
   *
   * @param chain the instruction, and then the calls that lead to it
   * @param otherwise the field's name if {@code target} gives none
   */
  record Use(
      List<Place> chain,
      AccessType kind,
      Mode mode,
      Operand target,
      String otherwise,
      Operand value) {
    Use calledAt(Place call, List<Operand> arguments) {
      List<Place> longer = new ArrayList<>(chain);
      longer.add(call);
      return new Use(
          longer, kind, mode, target.given(arguments), otherwise, value.given(arguments));
    }

    Access toAccess() {
      return new Access(
          List.copyOf(chain),
          kind,
          mode,
          target.name().isEmpty() ? otherwise : target.name(),
          kind == AccessType.STORE && value.constant() ? value.name() : "");
    }
  }

  private final Classes classes;
  private final Operands operands;

  Decoder(Classes classes) {
    this.classes = classes;
    operands = new Operands(classes);
  }

  /** The receiver, if any, and the arguments of a call. */
  List<Operand> arguments(Place place) {
    MethodInsnNode call = (MethodInsnNode) place.node();
    int receivers = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
    return operands.of(place, receivers + Type.getArgumentCount(call.desc));
  }

  Optional<Use> decode(Place place) {
    int opcode = place.node().getOpcode();
    if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      return direct(
          place, AccessType.LOAD, Mode.PLAIN, ELEMENTS.get(opcode - Opcodes.IALOAD) + "[]");
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      return direct(
          place, AccessType.STORE, Mode.PLAIN, ELEMENTS.get(opcode - Opcodes.IASTORE) + "[]");
    } else if (place.node() instanceof FieldInsnNode field) {
      return field(place, field);
    }
    return place.node() instanceof MethodInsnNode call ? call(place, call) : Optional.empty();
  }

  private Optional<Use> field(Place place, FieldInsnNode access) {
    int flags = classes.field(access).map(field -> field.node().access).orElse(0);
    boolean loads =
        access.getOpcode() == Opcodes.GETFIELD || access.getOpcode() == Opcodes.GETSTATIC;
    Mode mode = (flags & Opcodes.ACC_VOLATILE) != 0 ? Mode.VOLATILE : Mode.PLAIN;
    return (flags & Opcodes.ACC_FINAL) != 0
        ? Optional.empty()
        : direct(place, loads ? AccessType.LOAD : AccessType.STORE, mode, access.name);
  }

  private Optional<Use> direct(Place place, AccessType kind, Mode mode, String field) {
    Operand value = kind == AccessType.STORE ? operands.of(place, 1).get(0) : Operand.UNKNOWN;
    return Optional.of(new Use(List.of(place), kind, mode, Operand.UNKNOWN, field, value));
  }

  private Optional<Use> call(Place place, MethodInsnNode call) {
    // A subclass of an atomic class inherits its methods.
    String owner =
        classes
            .declarations(call.owner, call.name, call.desc)
            .findFirst()
            .map(routine -> routine.owner().name)
            .orElse(call.owner);
    Matcher api = API.matcher(owner);
    AccessMethod method = AccessMethod.named(call.name, owner.contains("/atomic/")).orElse(null);
    if (!api.matches()) {
      return Optional.empty();
    } else if (AccessMethod.FENCES.containsKey(call.name)) {
      return direct(place, AccessType.FENCE, AccessMethod.FENCES.get(call.name), "");
    } else if (method == null) {
      return Optional.empty();
    }
    List<Operand> arguments = arguments(place);
    Operand target = arguments.get(0);
    String otherwise = "value";
    if (owner.endsWith("Unsafe")) {
      target = call.desc.startsWith("(Ljava/lang/Object;J") ? arguments.get(2) : Operand.UNKNOWN;
      otherwise = arrayOf(method.type());
    } else if (owner.endsWith("Array")) {
      target = Operand.UNKNOWN;
      otherwise = arrayOf(api.group(1));
    } else if (owner.endsWith("VarHandle") && call.desc.matches("\\(\\[+(L[^;]*;|[^L])I.*")) {
      target = Operand.UNKNOWN;
      otherwise = arrayOf(Type.getArgumentTypes(call.desc)[0].getElementType().getClassName());
    }
    AccessType kind =
        method.loads() ? AccessType.LOAD : method.stores() ? AccessType.STORE : AccessType.UPDATE;
    Operand value = arguments.get(arguments.size() - 1);
    return Optional.of(new Use(List.of(place), kind, method.mode(), target, otherwise, value));
  }

  private static String arrayOf(String typeName) {
    String element = typeName.toLowerCase(Locale.ROOT).replace("integer", "int");
    return (ELEMENTS.contains(element) ? element : "Object") + "[]";
  }
}
