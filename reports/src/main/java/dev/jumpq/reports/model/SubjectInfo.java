package dev.jumpq.reports.model;

import java.util.List;

/** A queue under test. Checks refer to it by name. */
public record SubjectInfo(String name, String expression, List<String> classpath) {
  public SubjectInfo {
    Fields.required(name, "name");
    expression = Fields.text(expression);
    classpath = Fields.list(classpath);
  }
}
