package dev.jumpq.reports;

import dev.jumpq.reports.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** A run's four files, written and opened again. */
record Rendered(Path folder) {
  static Rendered of(Run run, Path folder) {
    Reports.write(run, folder);
    return new Rendered(folder);
  }

  String text(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  Document page() throws IOException {
    return Jsoup.parse(text(Reports.PAGE));
  }

  /** The summary as a Markdown renderer shows it. */
  Document summary() throws IOException {
    // jsoup takes U+FFFF for the end of its input.
    String markdown = text(Reports.SUMMARY).replace('\uffff', '?');
    List<Extension> tables = List.of(TablesExtension.create());
    return Jsoup.parse(
        HtmlRenderer.builder()
            .extensions(tables)
            .build()
            .render(Parser.builder().extensions(tables).build().parse(markdown)));
  }

  /** Throws unless the file is well-formed. */
  Document junit() throws Exception {
    DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(folder.resolve(Reports.JUNIT).toFile());
    return Jsoup.parse(text(Reports.JUNIT), org.jsoup.parser.Parser.xmlParser());
  }
}
