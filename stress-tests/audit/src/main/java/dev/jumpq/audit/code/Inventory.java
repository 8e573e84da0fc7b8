package dev.jumpq.audit.code;

import dev.jumpq.audit.code.Decoder.Use;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Site;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Every access in the code of one build, and which of them an explorer's site stands for. */
public final class Inventory {
  /** In instructions. Room for an offset calculation and a bounds check. */
  private static final int LONGEST_HELPER = 48;

  /**
   * What a call of a method amounts to.
   *
   * @param helper whether it only spells an access, which then counts as its caller's
   * @param inert whether it and all that it calls neither write nor order anything
   */
  private record Body(List<Use> uses, boolean helper, boolean inert) {
    static final Body RECURSIVE = new Body(List.of(), false, false);
  }

  private final Classes classes;
  private final CallGraph graph;
  private final Decoder decoder;
  private final Map<Routine, Body> bodies = new HashMap<>();
  private final Map<Routine, List<Access>> accesses = new LinkedHashMap<>();
  private final Map<String, Routine> bySignature = new HashMap<>();
  private final Map<List<Place>, Access> byChain = new HashMap<>();
  private final Map<Access, String> names = new LinkedHashMap<>();

  /** Reads all that users of some classes can cause to run. */
  public Inventory(
      ClassLoader loader, List<Class<?>> types, List<Executable> factories, Set<String> called) {
    classes = new Classes(loader, types);
    graph = new CallGraph(classes, types, factories, called);
    decoder = new Decoder(classes);
    Map<String, Integer> namesakes = new HashMap<>();
    for (Routine routine : graph.routines()) {
      Body body = bodyOf(routine);
      boolean listed = !body.helper() || graph.isCalledFromOutside(routine);
      List<Access> own = listed ? body.uses().stream().map(Use::toAccess).toList() : List.of();
      accesses.put(routine, own);
      bySignature.put(routine.signature(), routine);
      for (Access access : own) {
        byChain.put(access.chain(), access);
        String name =
            routine + ": " + access + (access.via().isEmpty() ? "" : " via " + access.via());
        int ordinal = namesakes.merge(name, 1, Integer::sum);
        names.put(access, ordinal == 1 ? name : name + " (" + ordinal + ")");
      }
    }
  }

  /** The ordered accesses and the fences, by class, method and place in the method. */
  public List<Access> sites() {
    return names.keySet().stream().filter(Access::isOrdered).toList();
  }

  /** Unique within the build, and free of line numbers. */
  public String nameOf(Access access) {
    return Objects.requireNonNull(names.get(access));
  }

  /** The instruction that a frame is at, if it is part of this code. */
  public Optional<Place> placeOf(Frame frame) {
    String signature = frame.owner().getName() + "." + frame.method() + frame.descriptor();
    return Optional.ofNullable(bySignature.get(signature))
        .map(routine -> new Place(routine, frame.instruction()));
  }

  /** The access that the explorer is making. The JDK's frames below it do not count. */
  public Optional<Access> accessAt(Site site) {
    List<Place> chain = new ArrayList<>();
    Access found = null;
    for (Frame frame : site.stack()) {
      Optional<Place> place = placeOf(frame);
      if (place.isPresent()) {
        chain.add(place.get());
        found = byChain.getOrDefault(chain, found);
      } else if (!chain.isEmpty() || !frame.inJdk()) {
        break;
      }
    }
    return Optional.ofNullable(found).filter(access -> access.accountsFor(site));
  }

  Classes classes() {
    return classes;
  }

  /** The methods, and the static initialisers whose results they read. */
  List<Routine> routines() {
    return Stream.concat(accesses.keySet().stream(), graph.initializers().stream()).toList();
  }

  /** Plain ones too, in the order of the code. A helper's are its callers'. */
  List<Access> accessesOf(Routine routine) {
    return accesses.getOrDefault(routine, List.of());
  }

  /** Whether users call it, and neither it nor anything that it calls writes or orders. */
  boolean onlyLooks(Routine routine) {
    return graph.isCalledFromOutside(routine) && bodyOf(routine).inert();
  }

  /** Whether an instruction writes or orders anything, or calls what does. */
  boolean hasEffect(Place place) {
    return decoder.decode(place).map(Use::toAccess).filter(Inventory::counts).isPresent()
        || graph.targets(place).stream().anyMatch(target -> !bodyOf(target).inert());
  }

  private static boolean counts(Access access) {
    return access.isOrdered() || access.kind() != Access.AccessType.LOAD;
  }

  private Body bodyOf(Routine routine) {
    Body body = bodies.putIfAbsent(routine, Body.RECURSIVE);
    if (body == null) {
      body = read(routine);
      bodies.put(routine, body);
    }
    return body;
  }

  private Body read(Routine routine) {
    List<Use> uses = new ArrayList<>();
    boolean callsLogic = false;
    for (Place place : routine.places()) {
      decoder.decode(place).ifPresent(uses::add);
      for (Routine target : graph.targets(place)) {
        Body callee = bodyOf(target);
        if (callee.helper()) {
          callee.uses().forEach(use -> uses.add(use.calledAt(place, decoder.arguments(place))));
        }
        callsLogic |= !callee.helper() && !callee.inert();
      }
    }
    List<Access> counted = uses.stream().map(Use::toAccess).filter(Inventory::counts).toList();
    // One call that reaches several overrides is still one access.
    long places =
        counted.stream()
            .filter(access -> access.kind() != Access.AccessType.FENCE)
            .map(Access::place)
            .distinct()
            .count();
    boolean helper =
        !callsLogic
            && places <= 1
            && routine.places().size() <= LONGEST_HELPER
            && !routine.hasLoop()
            && !routine.name().equals("<init>");
    return new Body(uses, helper, !callsLogic && counted.isEmpty());
  }
}
