/**
 * Parking, time-outs and interrupts, each against the call that should end the wait. A lost wake-up
 * is a hang, so it has no outcome of its own.
 */
@NullMarked
package dev.jumpq.harness.litmus.blocking;

import org.jspecify.annotations.NullMarked;
