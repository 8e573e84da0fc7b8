/**
 * Searches the RC11 executions of the automata that {@link dev.jumpq.explorer.vm} builds. Internal.
 *
 * <p>{@code Graph} and {@code ScOrder} are the memory model. {@code Execution} adds the threads and
 * their loops. {@code Systematic} and {@code Sampler} drive it, and {@link
 * dev.jumpq.explorer.search.SearchDriver} shares the time between them. {@code Merger} spares the
 * systematic search the states that it has been through.
 */
@NullMarked
package dev.jumpq.explorer.search;

import org.jspecify.annotations.NullMarked;
