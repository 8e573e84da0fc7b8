/** Races for a position: between producers, and between a claim and the consumer. */
@NullMarked
package dev.jumpq.harness.litmus.claim;

import org.jspecify.annotations.NullMarked;
