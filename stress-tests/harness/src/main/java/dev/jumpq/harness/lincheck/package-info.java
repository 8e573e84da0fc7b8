/**
 * The {@code lincheck} suite: scripts run by Lincheck and judged by the specification. Only {@code
 * LincheckInternals} uses members that Lincheck keeps private.
 */
@NullMarked
package dev.jumpq.harness.lincheck;

import org.jspecify.annotations.NullMarked;
