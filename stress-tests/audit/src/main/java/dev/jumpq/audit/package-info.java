/**
 * Which memory orderings some code needs, and whether a change to them does harm. Start at {@link
 * dev.jumpq.audit.Probe}, {@link dev.jumpq.audit.FullAudit} and {@link
 * dev.jumpq.audit.ChangeAudit}.
 */
@NullMarked
package dev.jumpq.audit;

import org.jspecify.annotations.NullMarked;
