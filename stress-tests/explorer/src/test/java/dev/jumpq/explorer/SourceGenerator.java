package dev.jumpq.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a random single-threaded {@code Callable} that returns a log of what it computed. */
final class SourceGenerator {
  /** The imports, and the classes that every program uses. */
  static final String LIBRARY = resource("library.txt");

  private static final int ROUNDS = 15;
  private static final List<String> ROUND =
      List.of("operation", "operation", "operation", "observation", "statement");
  private static final int DEPTH = 4;
  private static final Pattern SYMBOL = Pattern.compile("([#$])([A-Za-z]+)");
  private static final Map<String, List<String>> GRAMMAR = grammar();

  /** The symbols whose expansions are cast, so that they have that type exactly. */
  private static final List<String> TYPES =
      List.of(
          "boolean byte short char int long float double Integer String Object Shape".split(" "));

  private static final List<String> NAMES =
      List.of("z b s c i j f d box text any shape".split(" "));
  private static final List<String> BOXES =
      List.of("Boolean Byte Short Character Integer Long Float Double".split(" "));

  private final SplittableRandom random;
  private final StringBuilder members = new StringBuilder();
  private int serial;

  /** A lambda's body may not use the method's own variables, which change. */
  private boolean inLambda;

  private SourceGenerator(long seed) {
    random = new SplittableRandom(seed);
  }

  static String program(String name, long seed) {
    return new SourceGenerator(seed).write(name);
  }

  private String write(String name) {
    StringBuilder body = new StringBuilder();
    for (int index = 0; index < TYPES.size(); index++) {
      body.append("%s %s = v.%2$s;\n".formatted(TYPES.get(index), NAMES.get(index)));
    }
    for (int round = 0; round < ROUNDS; round++) {
      for (String symbol : ROUND) {
        String statement = expand(symbol, DEPTH);
        body.append(
            "try { %s } catch (RuntimeException e) { log.caught(e); }\n".formatted(statement));
      }
    }
    NAMES.forEach(each -> body.append("log.add(%s); log.add(v.%1$s);\n".formatted(each)));
    return """
        final class %s implements java.util.concurrent.Callable<String> {
        final int seed = Integer.parseInt("%d");
        final Log log = new Log();
        final Vars v = new Vars(seed);
        %s
        public String call() {
        %s
        return log.text;
        }}
        """
        .formatted(name, random.nextInt(), members, body);
  }

  private String expand(String symbol, int depth) {
    if (symbol.equals("application")) {
      return random.nextBoolean() ? apply(choose("lambda", depth), depth) : convert(depth);
    }
    String text = fill(choose(symbol, depth), depth);
    if (TYPES.contains(symbol)) {
      return "((" + symbol + ") (" + text + "))";
    }
    return symbol.matches("small|ints|Colour|Mixed") ? "(" + text + ")" : text;
  }

  private String choose(String symbol, int depth) {
    List<String> ways = Objects.requireNonNull(GRAMMAR.get(symbol), symbol);
    String way = pick(depth > 0 ? ways : ways.stream().filter(w -> !w.contains("#")).toList());
    return way.replace("@", Integer.toString(serial++));
  }

  private String fill(String template, int depth) {
    return SYMBOL
        .matcher(template)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1).equals("$")
                        ? variable(found.group(2))
                        : expand(
                            found.group(2),
                            found.group().length() == template.length() ? depth : depth - 1)));
  }

  private String variable(String type) {
    int index = TYPES.indexOf(type);
    String name = NAMES.get(index);
    return switch (random.nextInt(inLambda ? 3 : 6)) {
      case 0 -> index < BOXES.size() ? "v." + name + "s[" + random.nextInt(3) + "]" : "v." + name;
      case 1 -> name.matches("i|j") ? "v.v" + name : "v." + name;
      case 2 -> "v." + name;
      default -> name;
    };
  }

  /** Calls a lambda that either the constructor makes, on the real JVM, or the actor. */
  private String apply(String template, int depth) {
    String[] parts = template.split(" ;; ", -1);
    boolean outer = inLambda;
    inLambda = true;
    String lambda = fill(parts[1], depth);
    inLambda = outer;
    String made = "((%s) (%s))".formatted(parts[0], lambda);
    if (random.nextBoolean()) {
      String field = "made" + serial++;
      members.append("final %s %s = %s;\n".formatted(parts[0], field, lambda));
      made = field;
    }
    return "(" + made + " " + fill(parts[2], depth) + ")";
  }

  /** Calls a method reference that boxes, unboxes, widens or casts its argument and result. */
  private String convert(int depth) {
    int argument = random.nextInt(BOXES.size());
    int parameter = widen(argument);
    String wider = TYPES.get(parameter);
    boolean boxed = random.nextBoolean();
    String given = (boxed ? BOXES : TYPES).get(argument);
    String result = pick(List.of("Object", BOXES.get(parameter), TYPES.get(widen(parameter))));
    List<String> targets =
        new ArrayList<>(List.of("Lib::of" + wider, "x@ -> Lib.of" + wider + "(x@)"));
    if (!wider.equals("int") || !given.equals("Integer")) {
      targets.add(BOXES.get(parameter) + "::valueOf");
    }
    if (boxed && (argument == parameter || !given.equals("Character"))) {
      targets.add(given + "::" + wider + "Value");
    }
    if (result.equals("Object")) {
      targets.addAll(List.of("Lib::same", "Lib::spread", "new Lib()::bound", "Wrap::new"));
      targets.add(boxed ? "Object::toString" : "String::valueOf");
    }
    String target = pick(targets).replace("@", Integer.toString(serial++));
    if (boxed && !TYPES.subList(0, BOXES.size()).contains(result)) {
      // The raw type lets a wrong argument reach the lambda's own casts.
      String value = random.nextInt(3) == 0 ? "#Object" : "#" + TYPES.get(argument);
      String cast = "(Function<%s, %s>) ".formatted(given, result);
      return apply("Function ;; %s%s ;; .apply(%s)".formatted(cast, target, value), depth);
    }
    String type = "Call" + serial++;
    members.append("interface %s { %s apply(%s argument); }\n".formatted(type, result, given));
    return apply("%s ;; %s ;; .apply(#%s)".formatted(type, target, TYPES.get(argument)), depth);
  }

  /** A primitive type that this one widens to, or itself, by index. */
  private int widen(int type) {
    int wider = type == 0 ? 0 : random.nextInt(type, BOXES.size());
    return TYPES.get(wider).equals("char") ? type : wider;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Map<String, List<String>> grammar() {
    Map<String, List<String>> grammar = new HashMap<>();
    List<String> ways = new ArrayList<>();
    for (String line : resource("grammar.txt").lines().toList()) {
      if (line.startsWith("[")) {
        ways = new ArrayList<>();
        grammar.put(line.substring(1, line.length() - 1), ways);
      } else if (line.startsWith("21+ ")) {
        if (Runtime.version().feature() >= 21) {
          ways.add(line.substring("21+ ".length()));
        }
      } else if (!line.isEmpty() && !line.startsWith("//")) {
        ways.add(line);
      }
    }
    return grammar;
  }

  private static String resource(String name) {
    try (InputStream in = SourceGenerator.class.getResourceAsStream("/generated-source/" + name)) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
