package dev.jumpq.explorer.model;

/**
 * An outcome and the number of executions that gave it.
 *
 * @param id spelled as jcstress does; for a declared outcome that no execution gave, its pattern
 */
public record OutcomeCount(String id, Expectation expectation, String description, long count) {}
