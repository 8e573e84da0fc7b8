package dev.jumpq.reports.model;

/**
 * A line of a source file.
 *
 * @param file its path below a source root, such as {@code dev/jumpq/MpscQueue.java}
 */
public record SourceLine(@Required String file, int line) {}
