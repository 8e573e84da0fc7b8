package dev.jumpq.audit.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Which of a base build's methods and fields are which of a new build's. */
final class Renames {
  private final Map<Routine, Routine> predecessors = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();

  Renames(Inventory base, Inventory next) {
    List<Routine> gone = new ArrayList<>(base.routines());
    for (Routine routine : next.routines()) {
      gone.stream()
          .filter(old -> old.signature().equals(routine.signature()))
          .findFirst()
          .ifPresent(old -> predecessors.put(routine, old));
    }
    gone.removeAll(predecessors.values());
    Set<String> kept = next.routines().stream().map(Routine::name).collect(Collectors.toSet());
    for (Routine routine : next.routines()) {
      Optional<Routine> twin =
          gone.stream().filter(old -> shape(old).equals(shape(routine))).findFirst();
      if (twin.isPresent() && predecessors.putIfAbsent(routine, twin.get()) == null) {
        gone.remove(twin.get());
        if (!kept.contains(twin.get().name())) {
          names.put(twin.get().name(), routine.name());
        }
      }
    }
    next.routines().stream()
        .flatMap(routine -> next.classes().lineage(routine.owner().name).stream())
        .distinct()
        .forEach(
            type ->
                base.classes().lineage(type.name).stream()
                    .limit(1)
                    .forEach(old -> pairFields(old, type)));
  }

  /** The new build's name for a method or field of the base. */
  String of(String baseName) {
    return names.getOrDefault(baseName, baseName);
  }

  Optional<Routine> predecessorOf(Routine routine) {
    return Optional.ofNullable(predecessors.get(routine));
  }

  private static List<Object> shape(Routine routine) {
    return Stream.<Object>concat(
            Stream.of(routine.method().desc),
            routine.places().stream().map(place -> place.node().getOpcode()))
        .toList();
  }

  private void pairFields(ClassNode before, ClassNode after) {
    List<FieldNode> gone = fieldsOnlyIn(before, after);
    List<FieldNode> fresh = fieldsOnlyIn(after, before);
    Alignment.of(gone, fresh, (old, field) -> old.desc.equals(field.desc) ? 1 : 0)
        .forEach((old, field) -> names.put(gone.get(old).name, fresh.get(field).name));
  }

  private static List<FieldNode> fieldsOnlyIn(ClassNode type, ClassNode other) {
    return type.fields.stream()
        .filter(field -> other.fields.stream().noneMatch(twin -> twin.name.equals(field.name)))
        .toList();
  }
}
