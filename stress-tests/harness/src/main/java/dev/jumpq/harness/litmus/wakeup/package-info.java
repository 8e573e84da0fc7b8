/**
 * The handshake on which event loops sleep. It rests on the fence in a claiming CAS, which a
 * single-producer queue does not have.
 */
@NullMarked
package dev.jumpq.harness.litmus.wakeup;

import org.jspecify.annotations.NullMarked;
