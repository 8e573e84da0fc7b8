package dev.jumpq.explorer.vm;

import static dev.jumpq.explorer.vm.Intrinsics.function;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What a class loader serves beside classes, such as a list of service providers. Like a class
 * file, it is read on the real JVM and counts as a constant.
 */
final class Resources {
  private static final String OWN = Type.getInternalName(Resources.class) + ".";

  private static final class Connection extends URLConnection {
    Connection(URL resource) {
      super(resource);
    }

    @Override
    public void connect() {}

    @Override
    public InputStream getInputStream() {
      return new ByteArrayInputStream(contents(url));
    }
  }

  private Resources() {}

  static void addAll() {
    serve("getResource", "first");
    serve("getResources", "all");
    Intrinsics.add(
        "java/net/URL.openConnection()",
        Intrinsics.model(Resources.class, "open")
            .when((thread, args) -> thread.heap.served.contains(thread.heap.get(args[0]).host)));
    function(OWN + "find", ValueType.REFERENCE, Resources::findReally);
    function(OWN + "contents", ValueType.REFERENCE, Resources::readReally);
  }

  /** From an override of the method, the real call would come back to that override. */
  private static void serve(String name, String model) {
    Intrinsics.add(
        "java/lang/ClassLoader." + name,
        Intrinsics.model(Resources.class, model)
            .when(
                (thread, args) ->
                    !thread.state.frame().code.method.name.equals(name)
                        || !thread.state.frame().code.owner.isInstance(thread.heap.host(args[0]))));
  }

  private static long findReally(Interpreter thread, long[] args) {
    ClassLoader loader = (ClassLoader) thread.heap.host(args[0]);
    String name = (String) thread.heap.host(args[1]);
    boolean all = args[2] != 0;
    URL[] found =
        (URL[]) thread.heap.once(List.of(loader, name, all), () -> locate(loader, name, all));
    Collections.addAll(thread.heap.served, found);
    return thread.heap.adoptConstant(found);
  }

  private static URL[] locate(ClassLoader loader, String name, boolean all) {
    try {
      return all
          ? Collections.list(loader.getResources(name)).toArray(URL[]::new)
          : new URL[] {loader.getResource(name)};
    } catch (IOException e) {
      throw new Raised(e);
    }
  }

  private static long readReally(Interpreter thread, long[] args) {
    Instance url = thread.heap.get(args[0]);
    return thread.heap.adoptConstant(
        thread.heap.once(
            List.of(url),
            () -> {
              try (InputStream bytes = ((URL) Objects.requireNonNull(url.host)).openStream()) {
                return bytes.readAllBytes();
              } catch (IOException e) {
                throw new Raised(e);
              }
            }));
  }

  private static native URL[] find(ClassLoader loader, String name, boolean all);

  private static native byte[] contents(URL resource);

  // The models, which are only ever interpreted.

  static @Nullable URL first(ClassLoader loader, String name) {
    return find(loader, name, false)[0];
  }

  static Enumeration<URL> all(ClassLoader loader, String name) {
    return Collections.enumeration(Arrays.asList(find(loader, name, true)));
  }

  static URLConnection open(URL resource) {
    return new Connection(resource);
  }
}
