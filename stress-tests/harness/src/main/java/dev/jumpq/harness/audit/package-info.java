/** Gives the audit a queue's classes and scenarios, and runs it in a child JVM. */
@NullMarked
package dev.jumpq.harness.audit;

import org.jspecify.annotations.NullMarked;
