/**
 * Turns bytecode into one automaton for each thread. Internal.
 *
 * <p>A thread is a pure function of the values that it reads. A {@link dev.jumpq.explorer.vm.Node}
 * is a thread paused before a shared-memory {@link dev.jumpq.explorer.vm.Op}, and its edges are the
 * values that the operation may return. Each edge is interpreted once, so the search mostly follows
 * pointers. Equal states are one node, which makes a spin loop a cycle.
 */
@NullMarked
package dev.jumpq.explorer.vm;

import org.jspecify.annotations.NullMarked;
