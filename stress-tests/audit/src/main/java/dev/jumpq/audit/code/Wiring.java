package dev.jumpq.audit.code;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the instructions of a method that look as they did and are tied to something else: they
 * load another variable, jump to another place, use another class or have other handlers. An edit
 * elsewhere shifts the numbers of variables and places, so those are compared through the
 * instructions that both builds have.
 */
final class Wiring {
  private final Inventory base;
  private final Inventory next;
  private final Renames renames;
  private final Map<Place, Place> counterparts;
  private final Set<Place> kept;
  private final Map<Routine, Frame<SourceValue>[]> frames = new HashMap<>();

  /** {@code counterparts} has the new build's instructions by those of the base. */
  Wiring(Inventory base, Inventory next, Renames renames, Map<Place, Place> counterparts) {
    this.base = base;
    this.next = next;
    this.renames = renames;
    this.counterparts = counterparts;
    kept = new HashSet<>(counterparts.values());
  }

  /** In the new build. Variables and jumps need following only if some number has shifted. */
  Stream<Place> changed(boolean shifted) {
    return counterparts.entrySet().stream()
        .filter(
            pair -> {
              Place old = pair.getKey();
              Place current = pair.getValue();
              return !usesTheSameClass(old, current)
                  || !caught(old, renames::ofTypes).equals(caught(current, name -> name))
                  || (shifted && !(jumpsAlike(old, current) && loadsAlike(old, current)));
            })
        .map(Map.Entry::getValue);
  }

  /** A method that has moved to another class is still the same. */
  private boolean usesTheSameClass(Place old, Place current) {
    List<Routine> called = base.targets(old);
    return renames.ofTypes(ownerAt(old)).equals(ownerAt(current))
        || (!called.isEmpty()
            && next.targets(current).stream()
                .map(renames::predecessorOf)
                .toList()
                .equals(called.stream().map(Optional::of).toList()));
  }

  private static String ownerAt(Place place) {
    if (place.node() instanceof FieldInsnNode field && field.getOpcode() < Opcodes.GETFIELD) {
      return field.owner;
    }
    return place.node() instanceof MethodInsnNode call ? call.owner : "";
  }

  private static List<String> caught(Place place, UnaryOperator<String> names) {
    return place.routine().handlers(place.index()).stream()
        .map(block -> names.apply(String.valueOf(block.type)))
        .toList();
  }

  /** The instructions in which the builds differ are edits anyway, so a jump may pass over them. */
  private boolean jumpsAlike(Place old, Place current) {
    return targets(old, counterparts.keySet())
        .map(target -> target.map(counterparts::get))
        .toList()
        .equals(targets(current, kept).toList());
  }

  private static Stream<Optional<Place>> targets(Place jump, Set<Place> common) {
    Routine routine = jump.routine();
    return routine.successors(jump.index()).stream()
        .map(
            target ->
                IntStream.range(target, routine.size())
                    .mapToObj(index -> new Place(routine, index))
                    .filter(common::contains)
                    .findFirst());
  }

  /** A variable is known by the stores that reach its use, and a parameter by its number. */
  private boolean loadsAlike(Place old, Place current) {
    if (variableAt(old) < 0) {
      return true;
    }
    Set<Place> stores = storesReaching(current).filter(kept::contains).collect(toSet());
    return stores.equals(
            storesReaching(old)
                .filter(counterparts::containsKey)
                .map(counterparts::get)
                .collect(toSet()))
        && (!stores.isEmpty() || variableAt(old) == variableAt(current));
  }

  /** The local variable that an instruction reads, or -1. */
  private static int variableAt(Place place) {
    if (place.node() instanceof VarInsnNode load && load.getOpcode() <= Opcodes.ALOAD) {
      return load.var;
    }
    return place.node() instanceof IincInsnNode increment ? increment.var : -1;
  }

  private Stream<Place> storesReaching(Place load) {
    Routine routine = load.routine();
    Frame<SourceValue> frame =
        frames
            .computeIfAbsent(routine, unused -> Operands.analyze(routine, new SourceInterpreter()))[
            routine.method().instructions.indexOf(load.node())];
    // Dead code has no frame.
    Set<AbstractInsnNode> stores =
        frame == null ? Set.of() : frame.getLocal(variableAt(load)).insns;
    return routine.places().stream().filter(place -> stores.contains(place.node()));
  }
}
