package dev.jumpq.audit.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The instructions in which a method differs from its earlier self, whatever they do. */
final class Edits {
  /**
   * An instruction.
   *
   * @param wiring its local variable and jump distances, which an edit elsewhere shifts
   */
  private record Token(String meaning, String wiring) {}

  private final List<Place> before;
  private final List<Place> after;
  private final NavigableMap<Integer, Integer> pairs;
  private final boolean sameFrame;

  Edits(Inventory base, Routine old, Inventory next, Routine routine, Renames renames) {
    before = old.places();
    after = routine.places();
    List<Token> left = before.stream().map(place -> token(base, place, renames::of)).toList();
    List<Token> right = after.stream().map(place -> token(next, place, name -> name)).toList();
    boolean onlyWiring = meanings(left).equals(meanings(right));
    pairs =
        Alignment.of(
            left,
            right,
            (one, other) ->
                one.equals(other)
                    ? 3
                    : !onlyWiring && one.meaning().equals(other.meaning()) ? 2 : 0);
    sameFrame =
        old.is(Opcodes.ACC_SYNCHRONIZED) == routine.is(Opcodes.ACC_SYNCHRONIZED)
            && handlers(old).equals(handlers(routine));
  }

  /** The new instructions, and those that follow where old ones were taken out. */
  List<Place> places() {
    Set<Place> edited = new TreeSet<>(Comparator.comparingInt(Place::index));
    Set<Integer> kept = new HashSet<>(pairs.values());
    for (int index = 0; index < after.size(); index++) {
      if (!kept.contains(index) || (index == 0 && !sameFrame)) {
        edited.add(after.get(index));
      }
    }
    for (int index = 0; index < before.size(); index++) {
      if (!pairs.containsKey(index)) {
        edited.add(successorOf(before.get(index)));
      }
    }
    return new ArrayList<>(edited);
  }

  /** The instruction that now stands where an old one stood. */
  Place successorOf(Place old) {
    int index = before.indexOf(old);
    Map.Entry<Integer, Integer> anchor = pairs.floorEntry(index);
    int place = anchor == null ? 0 : anchor.getValue() + (anchor.getKey() == index ? 0 : 1);
    return after.get(Math.min(place, after.size() - 1));
  }

  private static List<String> meanings(List<Token> tokens) {
    return tokens.stream().map(Token::meaning).toList();
  }

  private static List<String> handlers(Routine routine) {
    return routine.method().tryCatchBlocks.stream()
        .map(block -> String.valueOf(block.type))
        .toList();
  }

  private static Token token(Inventory build, Place place, UnaryOperator<String> renamed) {
    AbstractInsnNode node = place.node();
    Object meaning = "";
    Object wiring = "";
    if (node instanceof FieldInsnNode field) {
      int flags = build.classes().field(field).map(found -> found.node().access).orElse(0);
      meaning = renamed.apply(field.name) + field.desc + (flags & Opcodes.ACC_FINAL);
    } else if (node instanceof MethodInsnNode call) {
      meaning = renamed.apply(call.name) + call.desc;
      wiring = call.owner;
    } else if (node instanceof InvokeDynamicInsnNode call) {
      meaning =
          Arrays.stream(call.bsmArgs)
              .map(each -> each instanceof Handle body ? renamed.apply(body.getName()) : each)
              .toList();
    } else if (node instanceof LdcInsnNode load) {
      meaning = load.cst instanceof String text ? renamed.apply(text) : load.cst;
    } else if (node instanceof IntInsnNode number) {
      meaning = number.operand;
    } else if (node instanceof TypeInsnNode type) {
      meaning = type.desc;
    } else if (node instanceof IincInsnNode increment) {
      meaning = increment.incr;
      wiring = increment.var;
    } else if (node instanceof VarInsnNode variable) {
      wiring = variable.var;
    } else if (node instanceof JumpInsnNode jump) {
      wiring = place.routine().indexOf(jump.label) - place.index();
    } else if (node instanceof TableSwitchInsnNode table) {
      meaning = List.of(table.min, table.max);
      wiring = table.labels.stream().map(place.routine()::indexOf).toList();
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      meaning = lookup.keys;
      wiring = lookup.labels.stream().map(place.routine()::indexOf).toList();
    }
    return new Token(node.getOpcode() + " " + meaning, wiring.toString());
  }
}
