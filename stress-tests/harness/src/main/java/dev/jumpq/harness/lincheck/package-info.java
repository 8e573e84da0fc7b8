/**
 * The {@code lincheck} suite: scripts run by Lincheck and judged by the specification. Only {@code
 * Agent}, {@code Runs}, {@code Parking} and {@code Interleaving} rely on Lincheck's internals.
 */
@NullMarked
package dev.jumpq.harness.lincheck;

import org.jspecify.annotations.NullMarked;
