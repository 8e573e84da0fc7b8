package dev.jumpq.audit.code;

import dev.jumpq.audit.code.Decoder.Use;
import dev.jumpq.explorer.model.Frame;
import dev.jumpq.explorer.model.Mode;
import dev.jumpq.explorer.model.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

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
  private final Set<Routine> logic;
  private final Map<Routine, Body> bodies = new HashMap<>();
  private final Map<Routine, List<Access>> accesses = new LinkedHashMap<>();
  private final Map<String, Routine> bySignature = new HashMap<>();
  private final Map<List<Place>, Access> byChain = new HashMap<>();
  private final Map<Access, String> names = new LinkedHashMap<>();
  private final Map<Frame, Optional<Place>> places = new ConcurrentHashMap<>();
  private final Map<Routine, List<Place>> callers = new HashMap<>();
  private final List<Access> sites;
  private final boolean usesUnsafe;

  /** Reads all the code of a scope. */
  public Inventory(AuditScope scope) {
    this(new CallGraph(scope), Set.of());
  }

  /** Whether one of the JDK's own classes is under audit. */
  public boolean auditsJdk() {
    return graph.hasJdkSubject;
  }

  /** The methods in {@code logic} keep their own accesses, however small they are. */
  Inventory(CallGraph graph, Set<Routine> logic) {
    this.graph = graph;
    this.logic = Set.copyOf(logic);
    classes = graph.classes();
    decoder = new Decoder(classes);
    Map<String, Integer> namesakes = new HashMap<>();
    for (Routine routine : graph.routines()) {
      List<Access> own =
          isListed(routine)
              ? bodyOf(routine).uses().stream().map(Use::toAccess).toList()
              : List.of();
      accesses.put(routine, own);
      bySignature.put(routine.signature(), routine);
      for (Access access : own) {
        byChain.put(access.chain(), access);
        String name =
            routine + ": " + access + (access.via().isEmpty() ? "" : " via " + access.via());
        int ordinal = namesakes.merge(name, 1, Integer::sum);
        names.put(access, ordinal == 1 ? name : name + " (" + ordinal + ")");
      }
      for (Place call : routine.places()) {
        Stream.concat(graph.targets(call).stream(), graph.initializerReadAt(call).stream())
            .forEach(
                target -> callers.computeIfAbsent(target, unused -> new ArrayList<>()).add(call));
      }
    }
    sites = names.keySet().stream().filter(Access::isOrdered).toList();
    usesUnsafe = sites.stream().anyMatch(Inventory::isOnUnsafe);
  }

  /** The ordered accesses and the fences, by class, method and place in the method. */
  public List<Access> sites() {
    return sites;
  }

  /**
   * Whether the code could give an access a mode with the means that it uses now. {@code
   * sun.misc.Unsafe} has plain, volatile and release accesses, volatile updates, and fences.
   */
  public boolean canExpress(Access access, Mode mode) {
    boolean direct = !(access.chain().get(0).node() instanceof MethodInsnNode);
    return !(isOnUnsafe(access) || (direct && usesUnsafe))
        || switch (access.kind()) {
          case LOAD, STORE -> mode == Mode.PLAIN || mode == Mode.RELEASE;
          case UPDATE -> false;
          case FENCE -> true;
        };
  }

  private static boolean isOnUnsafe(Access access) {
    return access.chain().get(0).node() instanceof MethodInsnNode call
        && call.owner.equals("sun/misc/Unsafe");
  }

  /** A method and all that may lead to it, each with the number of calls in between. */
  public Map<Routine, Integer> leadingTo(Routine routine) {
    Map<Routine, Integer> distances = new HashMap<>(Map.of(routine, 0));
    for (Deque<Routine> open = new ArrayDeque<>(List.of(routine)); !open.isEmpty(); ) {
      Routine callee = open.remove();
      int distance = Objects.requireNonNull(distances.get(callee)) + 1;
      for (Place call : callers.getOrDefault(callee, List.of())) {
        if (distances.putIfAbsent(call.routine(), distance) == null) {
          open.add(call.routine());
        }
      }
    }
    return distances;
  }

  /** Unique within the build, and free of line numbers. */
  public String nameOf(Access access) {
    return Objects.requireNonNull(names.get(access));
  }

  /** Unique within the build: overloads are told apart by their parameters. */
  public String nameOf(Routine routine) {
    boolean overloaded =
        routine.owner().methods.stream().filter(each -> each.name.equals(routine.name())).count()
            > 1;
    return overloaded ? routine + routine.parameters() : routine.toString();
  }

  /** The instruction that a frame is at, if it is part of this code. */
  public Optional<Place> placeOf(Frame frame) {
    return places.computeIfAbsent(frame, this::find);
  }

  private Optional<Place> find(Frame frame) {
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

  /** Where the audited code asks for what happens at a site, outside any helper if it can tell. */
  public Optional<Place> sourceOf(Site site) {
    return accessAt(site)
        .map(Access::place)
        .or(() -> site.stack().stream().flatMap(frame -> placeOf(frame).stream()).findFirst());
  }

  Classes classes() {
    return classes;
  }

  /** The methods, and the static initialisers whose results they read. */
  List<Routine> routines() {
    return graph.withInitializers();
  }

  /** Plain ones too, in the order of the code. A helper's are its callers'. */
  List<Access> accessesOf(Routine routine) {
    return accesses.getOrDefault(routine, List.of());
  }

  List<Routine> targets(Place call) {
    return graph.targets(call);
  }

  boolean isHelper(Routine routine) {
    return bodyOf(routine).helper();
  }

  /** Whether its accesses stand under its own name. */
  boolean isListed(Routine routine) {
    return !isHelper(routine) || isCalledFromOutside(routine);
  }

  boolean isCalledFromOutside(Routine routine) {
    return graph.isCalledFromOutside(routine);
  }

  /** Whether an instruction is an access, calls a helper, or only moves operands or a result. */
  boolean spellsAnAccess(Place place) {
    int opcode = place.node().getOpcode();
    List<Routine> targets = graph.targets(place);
    return (opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD)
        || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.PUTFIELD)
        || opcode == Opcodes.CHECKCAST
        || decoder.decode(place).isPresent()
        || (!targets.isEmpty() && targets.stream().allMatch(this::isHelper));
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
      List<Routine> targets = graph.targets(place);
      for (Routine target : targets) {
        Body callee = bodyOf(target);
        boolean folded = callee.helper() && !CallGraph.areMany(targets);
        if (folded) {
          callee.uses().forEach(use -> uses.add(use.calledAt(place, decoder.arguments(place))));
        }
        callsLogic |= !folded && !callee.inert();
      }
    }
    List<Access> counted = uses.stream().map(Use::toAccess).filter(Inventory::counts).toList();
    // One call that reaches several overrides is still one access.
    long calls =
        counted.stream()
            .filter(access -> access.kind() != Access.AccessType.FENCE)
            .map(Access::place)
            .distinct()
            .count();
    boolean helper =
        !callsLogic
            && calls <= 1
            && !logic.contains(routine)
            && routine.places().size() <= LONGEST_HELPER
            && !routine.hasLoop()
            && !routine.name().equals("<init>");
    return new Body(uses, helper, !callsLogic && counted.isEmpty());
  }
}
