/** Several threads remove at once, also from the middle, as a thread pool does. */
@NullMarked
package dev.jumpq.harness.litmus.consumers;

import org.jspecify.annotations.NullMarked;
