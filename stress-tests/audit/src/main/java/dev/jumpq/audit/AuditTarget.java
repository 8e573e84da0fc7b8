package dev.jumpq.audit;

import java.lang.reflect.Executable;
import java.util.List;
import java.util.Set;

/**
 * Some code to audit, and the scenarios that run it.
 *
 * @param loader serves the class files
 * @param types the classes whose public methods users call. Of the JDK's classes only these are
 *     audited
 * @param factories the constructors and static methods that make them
 * @param called the names of the methods, beyond those that override the JDK's, that scenarios call
 * @param probes those that should be named when they fail come first
 */
public record AuditTarget(
    ClassLoader loader,
    List<Class<?>> types,
    List<Executable> factories,
    Set<String> called,
    List<Probe> probes) {}
