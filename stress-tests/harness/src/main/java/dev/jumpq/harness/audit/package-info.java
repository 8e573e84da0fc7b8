/**
 * The {@code audit} command: which orderings a queue needs, and whether a change to them does harm.
 * Start at {@link dev.jumpq.harness.audit.FullAudit} and {@link
 * dev.jumpq.harness.audit.ChangeAudit}.
 */
@NullMarked
package dev.jumpq.harness.audit;

import org.jspecify.annotations.NullMarked;
