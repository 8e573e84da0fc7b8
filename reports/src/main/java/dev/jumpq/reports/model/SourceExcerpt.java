package dev.jumpq.reports.model;

import java.util.List;

/**
 * Consecutive lines of a source file that a counterexample passes through.
 *
 * @param file as in {@link SourceLine}
 */
public record SourceExcerpt(@Required String file, int firstLine, List<String> lines) {}
