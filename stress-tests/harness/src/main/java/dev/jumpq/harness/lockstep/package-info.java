/** Walks a queue beside a model on one thread, and tries a clause of its contract in each state. */
@NullMarked
package dev.jumpq.harness.lockstep;

import org.jspecify.annotations.NullMarked;
