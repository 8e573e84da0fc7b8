package dev.jumpq.audit.code;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnNode;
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
   * One instruction that was put in or taken out.
   *
   * @param own the instruction, in the build that has it
   * @param where the instruction itself, or the one that now stands in its place
   * @param spelling whether it may be no more than part of how an access is written
   */
  record Step(Place own, Place where, AbstractInsnNode node, boolean spelling) {
    static Step added(Inventory build, Place place) {
      return new Step(place, place, place.node(), build.spellsAnAccess(place));
    }

    boolean removed() {
      return !own.equals(where);
    }
  }

  /**
   * An instruction, apart from its {@link Wiring}.
   *
   * @param name the member or the text that it names, which a rename may change
   * @param number its local variable or its jump distances, which an edit elsewhere shifts
   */
  private record Token(int opcode, String name, Object meaning, Object number) {}

  private final List<Place> before;
  private final List<Place> after;
  private final Renames renames;
  private final NavigableMap<Integer, Integer> pairs;
  private final List<Step> steps = new ArrayList<>();

  Edits(Inventory base, Routine old, Inventory next, Routine routine, Renames renames) {
    this.renames = renames;
    before = old.places();
    after = routine.places();
    List<Token> left = before.stream().map(place -> token(base, place, renames::ofTypes)).toList();
    List<Token> right = after.stream().map(place -> token(next, place, name -> name)).toList();
    pairs = align(left, right);
    Set<Integer> kept = new HashSet<>(pairs.values());
    IntStream.range(0, after.size())
        .filter(index -> !kept.contains(index))
        .forEach(index -> steps.add(Step.added(next, after.get(index))));
    IntStream.range(0, before.size())
        .filter(index -> !pairs.containsKey(index))
        .mapToObj(before::get)
        .forEach(
            place ->
                steps.add(
                    new Step(place, successorOf(place), place.node(), base.spellsAnAccess(place))));
    Map<Place, Place> counterparts = new LinkedHashMap<>();
    pairs.forEach((from, to) -> counterparts.put(before.get(from), after.get(to)));
    new Wiring(base, next, renames, counterparts)
        .changed(!allMatch(left, right, this::isTheSame))
        .forEach(place -> steps.add(new Step(place, place, place.node(), false)));
    Place start = after.get(0);
    if (old.is(Opcodes.ACC_SYNCHRONIZED) != routine.is(Opcodes.ACC_SYNCHRONIZED)) {
      steps.add(new Step(start, start, new InsnNode(Opcodes.MONITORENTER), false));
    }
    steps.sort(Comparator.comparingInt(step -> step.where().index()));
  }

  /** In the order of the new code. A change to the method's lock stands at its start. */
  List<Step> steps() {
    return steps;
  }

  /** The instruction that now stands where an old one stood. */
  Place successorOf(Place old) {
    int index = before.indexOf(old);
    Map.Entry<Integer, Integer> anchor = pairs.floorEntry(index);
    int place = anchor == null ? 0 : anchor.getValue() + (anchor.getKey() == index ? 0 : 1);
    return after.get(Math.min(place, after.size() - 1));
  }

  private NavigableMap<Integer, Integer> align(List<Token> left, List<Token> right) {
    List<Integer> indexes = IntStream.range(0, left.size()).boxed().toList();
    if (allMatch(left, right, this::meansTheSame)) {
      return new TreeMap<>(indexes.stream().collect(toMap(index -> index, index -> index)));
    }
    List<String> oldLines = linesOf(before, left);
    List<String> newLines = linesOf(after, right);
    return Alignment.of(
        indexes,
        IntStream.range(0, right.size()).boxed().toList(),
        (old, current) ->
            likeness(
                left.get(old),
                right.get(current),
                oldLines.get(old).equals(newLines.get(current))));
  }

  /** Of two equal instructions, the one that was kept is the one whose line looks as it did. */
  private int likeness(Token old, Token current, boolean onLikeLines) {
    return meansTheSame(old, current)
        ? 3 + (onLikeLines ? 2 : 0) + (isTheSame(old, current) ? 1 : 0)
        : 0;
  }

  /** For each instruction, the opcodes and names of its source line. */
  private static List<String> linesOf(List<Place> places, List<Token> tokens) {
    Map<Integer, String> lines = new HashMap<>();
    for (int index = 0; index < places.size(); index++) {
      Token token = tokens.get(index);
      lines.merge(places.get(index).line(), token.opcode + token.name + " ", String::concat);
    }
    return places.stream().map(place -> lines.getOrDefault(place.line(), "")).toList();
  }

  private static boolean allMatch(
      List<Token> left, List<Token> right, BiPredicate<Token, Token> alike) {
    return left.size() == right.size()
        && IntStream.range(0, left.size())
            .allMatch(index -> alike.test(left.get(index), right.get(index)));
  }

  private boolean meansTheSame(Token old, Token current) {
    return old.opcode == current.opcode
        && old.meaning.equals(current.meaning)
        && renames.matches(old.name, current.name);
  }

  private boolean isTheSame(Token old, Token current) {
    return meansTheSame(old, current) && old.number.equals(current.number);
  }

  private static Token token(Inventory build, Place place, UnaryOperator<String> types) {
    AbstractInsnNode node = place.node();
    String name = "";
    Object meaning = "";
    Object number = "";
    if (node instanceof FieldInsnNode field) {
      int flags = build.classes().field(field).map(found -> found.node().access).orElse(0);
      name = field.name;
      meaning = types.apply(field.desc) + (flags & Opcodes.ACC_FINAL);
    } else if (node instanceof MethodInsnNode call) {
      name = call.name;
      meaning = types.apply(call.desc);
    } else if (node instanceof InvokeDynamicInsnNode call) {
      List<Object> arguments = new ArrayList<>();
      for (Object argument : call.bsmArgs) {
        name = argument instanceof Handle body ? body.getName() : name;
        arguments.add(argument instanceof Handle ? "" : constant(argument, types));
      }
      meaning = arguments;
    } else if (node instanceof LdcInsnNode load && load.cst instanceof String text) {
      name = text;
    } else if (node instanceof LdcInsnNode load) {
      meaning = constant(load.cst, types);
    } else if (node instanceof IntInsnNode push) {
      meaning = push.operand;
    } else if (node instanceof TypeInsnNode type) {
      meaning = types.apply(type.desc);
    } else if (node instanceof IincInsnNode increment) {
      meaning = increment.incr;
      number = increment.var;
    } else if (node instanceof VarInsnNode variable) {
      number = variable.var;
    } else if (node instanceof JumpInsnNode jump) {
      number = place.routine().indexOf(jump.label) - place.index();
    } else if (node instanceof TableSwitchInsnNode table) {
      meaning = List.of(table.min, table.max);
      number = place.routine().successors(place.index());
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      meaning = lookup.keys;
      number = place.routine().successors(place.index());
    }
    return new Token(node.getOpcode(), name, meaning, number);
  }

  private static Object constant(Object value, UnaryOperator<String> types) {
    return value instanceof Type type ? Type.getType(types.apply(type.getDescriptor())) : value;
  }
}
