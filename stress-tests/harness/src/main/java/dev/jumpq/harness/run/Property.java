package dev.jumpq.harness.run;

/**
 * What one check decides.
 *
 * @param name the same from run to run and from subject to subject
 * @param description the hazard, for someone who reads a failure
 */
public record Property(String name, String description) {}
