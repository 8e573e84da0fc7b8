/** {@code close} against offers, waiting threads and itself. */
@NullMarked
package dev.jumpq.harness.litmus.close;

import org.jspecify.annotations.NullMarked;
