package dev.jumpq.audit.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;

/** Which classes of a base have another name in the new build, or a twin that replaces them. */
final class ClassRenames {
  private static final Pattern CLASS_IN_DESCRIPTOR = Pattern.compile("L([^;]+);");

  /** The part of their members' names that two classes share if one stands for the other. */
  private static final double LEAST_LIKENESS = 0.5;

  private record Candidate(String old, String current, double likeness) {
    /** Padding classes are all alike, and only their names tell them apart. */
    int sharedLetters() {
      return Alignment.of(letters(old), letters(current), (a, b) -> a.equals(b) ? 1 : 0).size();
    }

    private static List<Integer> letters(String name) {
      return name.chars().boxed().toList();
    }
  }

  private final Map<String, String> newNames = new HashMap<>();

  ClassRenames(CallGraph base, CallGraph next) {
    List<ClassNode> gone = onlyIn(base, next);
    List<ClassNode> fresh = onlyIn(next, base);
    for (int index = 0; index < Math.min(base.types().size(), next.types().size()); index++) {
      String old = base.types().get(index);
      if (gone.stream().anyMatch(type -> type.name.equals(old))
          && !base.types().contains(next.types().get(index))) {
        newNames.put(old, next.types().get(index));
      }
    }
    // One jar may hold both twins. Otherwise a class that is still there was not renamed.
    if (newNames.isEmpty()) {
      gone.removeIf(old -> next.classes().find(old.name).isPresent());
    }
    gone.stream()
        .flatMap(
            old -> fresh.stream().map(now -> new Candidate(old.name, now.name, likeness(old, now))))
        .filter(candidate -> candidate.likeness >= LEAST_LIKENESS)
        .sorted(
            Comparator.comparingDouble(Candidate::likeness)
                .thenComparingInt(Candidate::sharedLetters)
                .reversed())
        .forEachOrdered(
            candidate -> {
              if (!newNames.containsValue(candidate.current)) {
                newNames.putIfAbsent(candidate.old, candidate.current);
              }
            });
    for (ClassNode old : gone) {
      named(newNames.getOrDefault(old.name, ""), fresh)
          .ifPresent(twin -> pairSuperclasses(old, twin, gone, fresh));
    }
  }

  /** A class that has lost its padding is like no other, but it stands above the same twin. */
  private void pairSuperclasses(
      ClassNode old, ClassNode twin, List<ClassNode> gone, List<ClassNode> fresh) {
    Optional<ClassNode> above = named(old.superName, gone);
    Optional<ClassNode> aboveTwin = named(twin.superName, fresh);
    if (above.isPresent()
        && aboveTwin.isPresent()
        && !involves(old.superName)
        && !involves(twin.superName)) {
      newNames.put(old.superName, twin.superName);
      pairSuperclasses(above.get(), aboveTwin.get(), gone, fresh);
    }
  }

  private static Optional<ClassNode> named(String name, List<ClassNode> types) {
    return types.stream().filter(type -> type.name.equals(name)).findFirst();
  }

  /** An internal name or a descriptor of the base, as the new build spells it. */
  String of(String text) {
    if (newNames.isEmpty() || !text.contains(";")) {
      return newNames.getOrDefault(text, text);
    }
    return CLASS_IN_DESCRIPTOR
        .matcher(text)
        .replaceAll(type -> Matcher.quoteReplacement("L" + of(type.group(1)) + ";"));
  }

  boolean involves(String name) {
    return newNames.containsKey(name) || newNames.containsValue(name);
  }

  private static List<ClassNode> onlyIn(CallGraph build, CallGraph other) {
    Set<String> shared =
        other.ownClasses().stream().map(type -> type.name).collect(Collectors.toSet());
    List<ClassNode> types = new ArrayList<>(build.ownClasses());
    types.removeIf(type -> shared.contains(type.name));
    return types;
  }

  private static double likeness(ClassNode before, ClassNode after) {
    Set<String> old = members(before);
    Set<String> current = members(after);
    return (double) old.stream().filter(current::contains).count()
        / Math.max(old.size(), current.size());
  }

  private static Set<String> members(ClassNode type) {
    return Stream.concat(
            type.fields.stream().map(field -> field.name),
            type.methods.stream().map(method -> method.name))
        .collect(Collectors.toSet());
  }
}
