package dev.jumpq.harness.ports;

import dev.jumpq.harness.BadInputException;
import dev.jumpq.harness.process.Deadline;
import dev.jumpq.harness.process.Interruption;
import dev.jumpq.harness.subject.SubjectSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compiles a port's files and links them with the driver. */
public final class PortBuild {
  private static final Pattern C = Pattern.compile(".*\\.c");
  private static final Pattern CPP = Pattern.compile(".*\\.(cc|cpp|cxx|c\\+\\+|C)");
  private static final Pattern HEADER = Pattern.compile(".*\\.(h|hh|hpp|hxx)");
  private static final Pattern PREBUILT = Pattern.compile(".*\\.(a|o)");
  private static final Pattern CPP_RUNTIME =
      Pattern.compile("_?(_Z(n[wa]|d[la]|N?K?St|TVN10__cxxabi)|__gxx_|__cxa_guard).*");

  /** The folder of a build lists the optional functions that the port has in this file. */
  private static final String FUNCTIONS = "functions";

  /** The first error is the cause, and warnings would push it out of the message. */
  private static final List<String> FIRST_ERROR_ONLY = List.of("-w", "-Wfatal-errors");

  private static final List<String> SANITIZE =
      List.of(
          "-fno-lto",
          "-fno-sanitize=all",
          "-fsanitize=thread",
          "-DJUMPQ_SANITIZED",
          "-save-temps=obj");

  /** What a stand-alone fence becomes under the sanitizer. */
  private static final String FENCE = "__tsan_atomic_thread_fence";

  private final List<String> files;
  private final Toolchain tools;
  private final boolean sanitized;

  private PortBuild(List<String> files, Toolchain tools, boolean sanitized) {
    this.files = files;
    this.tools = tools;
    this.sanitized = sanitized;
  }

  /**
   * The files as absolute paths.
   *
   * @throws BadInputException if one is missing or of an unknown kind
   */
  public static List<String> files(List<Path> given) {
    for (Path file : given) {
      if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
        throw new BadInputException(
            "--native: "
                + file
                + (Files.exists(file) ? " is not a readable file" : " does not exist"));
      }
      if (Stream.of(C, CPP, HEADER, PREBUILT).noneMatch(kind -> is(kind, file.toString()))) {
        throw new BadInputException(
            "--native: %s is no C or C++ source (.c, .cc, .cpp), object (.o) or static library (.a); build any other language as a static library"
                .formatted(file));
      }
    }
    if (given.stream().allMatch(file -> is(HEADER, file.toString()))) {
      throw new BadInputException("--native needs a source or a library beside the headers");
    }
    return given.stream().map(file -> file.toAbsolutePath().toString()).distinct().toList();
  }

  private static boolean is(Pattern kind, String file) {
    return kind.matcher(file.substring(file.lastIndexOf('/') + 1)).matches();
  }

  /**
   * Builds the port for the suites, unless the deadline or Ctrl-C comes first.
   *
   * @return a sentence on how it was built
   * @throws BadInputException for a missing compiler or function, or the compiler's own error
   */
  public static String build(SubjectSpec port, Map<String, String> environment, Deadline deadline)
      throws IOException, InterruptedException {
    Toolchain tools = new Toolchain(environment, folderOf(port), deadline);
    try {
      new PortBuild(port.portFiles(), tools, false).link();
    } catch (TimeoutException unfinished) {
      return "The port was not built, because " + Interruption.whyStopped() + ".";
    }
    boolean cpp = port.portFiles().stream().anyMatch(file -> is(CPP, file));
    return "The port was built with " + String.join(" ", cpp ? tools.cpp() : tools.c());
  }

  private static Path folderOf(SubjectSpec port) {
    return Path.of(port.classpath().get(0));
  }

  static PortDriver driverOf(SubjectSpec port) {
    return new PortDriver(executable(folderOf(port), false));
  }

  private static Path executable(Path folder, boolean sanitized) {
    return folder.resolve(sanitized ? "sanitized-driver" : "driver");
  }

  static List<PortFunction> optionalFunctionsOf(SubjectSpec port) throws IOException {
    return Files.readAllLines(folderOf(port).resolve(FUNCTIONS)).stream()
        .map(PortFunction::valueOf)
        .toList();
  }

  /** The files into which the sanitizer cannot see. */
  static List<String> prebuiltFilesOf(SubjectSpec port) {
    return port.portFiles().stream().filter(file -> is(PREBUILT, file)).toList();
  }

  /**
   * The second build, with ThreadSanitizer.
   *
   * @param hasFences whether the port has a stand-alone fence, be it on a path that never runs
   * @param assembly an instruction of the port's own assembly, which is not instrumented
   */
  record Sanitized(PortDriver driver, boolean hasFences, Optional<String> assembly) {}

  static Sanitized sanitized(SubjectSpec port, Deadline deadline)
      throws IOException, InterruptedException, TimeoutException {
    Path folder = folderOf(port);
    Toolchain tools = new Toolchain(System.getenv(), folder, deadline);
    Toolchain.Symbols symbols = new PortBuild(port.portFiles(), tools, true).link();
    return new Sanitized(
        new PortDriver(executable(folder, true)),
        symbols.undefined().contains(FENCE),
        InlineAssembly.firstIn(folder));
  }

  /** Returns the port's own symbols. */
  private Toolchain.Symbols link() throws IOException, InterruptedException, TimeoutException {
    Path folder = tools.folder();
    unpack("jumpq_port.h");
    List<String> objects = new ArrayList<>();
    for (String file : files) {
      if (is(C, file) || is(CPP, file)) {
        objects.add(compile(file, "port" + objects.size(), includes()));
      }
    }
    files.stream().filter(file -> is(PREBUILT, file)).forEach(objects::add);
    Toolchain.Symbols symbols = tools.symbols(objects);
    requireFunctions(symbols.defined());
    List<String> optional =
        PortFunction.OPTIONAL.stream()
            .filter(function -> symbols.defined().contains(function.symbol()))
            .map(PortFunction::name)
            .toList();
    Files.write(folder.resolve(FUNCTIONS), optional);
    List<String> defines = optional.stream().map(name -> "-DHAS_" + name).toList();
    objects.add(
        0, compile(unpack("driver.c"), "driver", Toolchain.join(List.of("-std=c11"), defines)));

    boolean cpp =
        files.stream().anyMatch(file -> is(CPP, file))
            || symbols.undefined().stream().anyMatch(CPP_RUNTIME.asMatchPredicate());
    boolean wideAtomics =
        symbols.undefined().stream().anyMatch(name -> name.startsWith("__atomic_"));
    List<String> command =
        Toolchain.join(
            cpp ? tools.cpp() : tools.c(),
            sanitized ? Toolchain.join(SANITIZE, List.of("-Wl,--wrap=" + FENCE)) : List.of(),
            objects,
            tools.libraries(),
            wideAtomics ? List.of("-latomic") : List.of(),
            List.of("-o", executable(folder, sanitized).toString()));
    tools.run("--native: the port does not link", new ProcessBuilder(command));
    return symbols;
  }

  private List<String> includes() {
    Stream<Path> ofHeaders =
        files.stream().filter(file -> is(HEADER, file)).map(file -> Path.of(file).getParent());
    return Stream.concat(ofHeaders, Stream.of(tools.folder()))
        .map(folder -> "-I" + folder)
        .toList();
  }

  private String compile(String source, String name, List<String> flags)
      throws InterruptedException, TimeoutException {
    String object = tools.folder().resolve(name + ".o").toString();
    List<String> command =
        Toolchain.join(
            is(CPP, source) ? tools.cpp() : tools.c(),
            flags,
            sanitized ? SANITIZE : List.of(),
            FIRST_ERROR_ONLY,
            List.of("-c", source, "-o", object));
    tools.run(
        "--native: " + Path.of(source).getFileName() + " does not compile",
        new ProcessBuilder(command));
    return object;
  }

  private static void requireFunctions(Set<String> defined) {
    for (PortFunction function : PortFunction.values()) {
      String mangled = "_Z" + function.symbol().length() + function.symbol();
      // An optional function with C++ linkage would silently go unchecked.
      if (!defined.contains(function.symbol())
          && defined.stream().anyMatch(name -> name.startsWith(mangled))) {
        throw new BadInputException(
            "--native: " + function.symbol() + " has C++ linkage; declare it extern \"C\"");
      }
    }
    List<String> missing =
        PortFunction.REQUIRED.stream()
            .map(PortFunction::symbol)
            .filter(name -> !defined.contains(name))
            .toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "--native: the port does not define " + String.join(", ", missing) + " with C linkage");
    }
  }

  private String unpack(String resource) throws IOException {
    Path file = tools.folder().resolve(resource);
    try (InputStream bytes =
        Objects.requireNonNull(PortBuild.class.getResourceAsStream(resource))) {
      Files.copy(bytes, file, StandardCopyOption.REPLACE_EXISTING);
    }
    return file.toString();
  }
}
