package dev.jumpq.reports.model;

import java.util.List;

/** A queue under test. Checks refer to it by name. */
public record SubjectInfo(@Required String name, String expression, List<String> classpath) {}
