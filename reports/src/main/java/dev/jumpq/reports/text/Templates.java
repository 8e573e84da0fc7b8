package dev.jumpq.reports.text;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Loads the module's Mustache templates, which escape every value for HTML and XML alike. */
public final class Templates {
  private static final Mustache.Compiler COMPILER =
      Mustache.compiler()
          .emptyStringIsFalse(true)
          .withEscaper(Templates::escape)
          .withLoader(name -> new StringReader(resource(name + ".mustache")));

  private Templates() {}

  public static Template compile(String name) {
    return COMPILER.compile(resource(name + ".mustache"));
  }

  /** Compiles a template that lies beside a class of another module. */
  public static Template compile(Class<?> owner, String name) {
    return COMPILER.compile(resource(owner, name + ".mustache"));
  }

  public static String resource(String name) {
    return resource(Templates.class, "/dev/jumpq/reports/" + name);
  }

  public static String resource(Class<?> owner, String name) {
    try (InputStream in = owner.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Unlike the engine's own escaper, this also replaces the characters that XML cannot hold. */
  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      at += Character.charCount(point);
      switch (point) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        case '"' -> escaped.append("&quot;");
        case '\t', '\n', '\r' -> escaped.appendCodePoint(point);
        default -> escaped.appendCodePoint(fitsXml(point) ? point : 0xFFFD);
      }
    }
    return escaped.toString();
  }

  private static boolean fitsXml(int point) {
    return (point >= ' ' && point < 0xD800)
        || (point >= 0xE000 && point <= 0xFFFD)
        || point > 0xFFFF;
  }
}
