package dev.jumpq.explorer.bytecode;

import dev.jumpq.explorer.model.Mode;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A method of {@code VarHandle}, {@code Unsafe} or an atomic class that accesses memory, as its
 * name describes it. This is the one table of access modes.
 *
 * @param verb the name without its type and mode, such as {@code compareAndSet}
 * @param type the type in the name, such as {@code Int}, or ""
 */
public record AccessMethod(String verb, String type, Mode mode) {
  /** The fences, by their names in {@code VarHandle} and {@code Unsafe}. */
  public static final Map<String, Mode> FENCES =
      Map.of(
          "fullFence", Mode.VOLATILE,
          "acquireFence", Mode.ACQUIRE,
          "loadFence", Mode.ACQUIRE,
          "releaseFence", Mode.RELEASE,
          "storeFence", Mode.RELEASE,
          "loadLoadFence", Mode.LOAD_LOAD,
          "storeStoreFence", Mode.STORE_STORE);

  private static final Set<String> LOADS = Set.of("get", "intValue", "longValue");
  private static final Set<String> STORES = Set.of("set", "put", "lazySet", "putOrdered");
  private static final Pattern NAME =
      Pattern.compile(
          "(get|intValue|longValue|set|put|lazySet|putOrdered|getAnd\\w+?|\\w+AndGet|(?:weakC|c)ompareAnd(?:Set|Swap|Exchange))"
              + "(Boolean|Byte|Char|Short|Int|Long|Float|Double|Object|Reference)?"
              + "(?:(Plain|Opaque|Acquire|Release|Volatile)|Unaligned)?");

  /**
   * An atomic class's methods are volatile unless they say otherwise, but its weak CAS is plain.
   */
  public static Optional<AccessMethod> named(String name, boolean ofAtomicClass) {
    Matcher parts = NAME.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String verb = parts.group(1);
    Mode mode = Mode.VOLATILE;
    if (parts.group(3) != null) {
      mode = Mode.valueOf(parts.group(3).toUpperCase(Locale.ROOT));
    } else if (verb.equals("lazySet") || verb.equals("putOrdered")) {
      mode = Mode.RELEASE;
    } else if (ofAtomicClass
        ? verb.startsWith("weak")
        : LOADS.contains(verb) || STORES.contains(verb)) {
      mode = Mode.PLAIN;
    }
    return Optional.of(
        new AccessMethod(verb, Objects.requireNonNullElse(parts.group(2), ""), mode));
  }

  public boolean loads() {
    return LOADS.contains(verb);
  }

  public boolean stores() {
    return STORES.contains(verb);
  }

  /** The mode of an update's read or write half: one that releases does not acquire, and so on. */
  public static Mode halfOf(Mode update, boolean writeHalf) {
    return update == (writeHalf ? Mode.ACQUIRE : Mode.RELEASE) ? Mode.PLAIN : update;
  }
}
