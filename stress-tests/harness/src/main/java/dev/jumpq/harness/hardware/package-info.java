/** The {@code litmus} suite: runs the litmus tests on real threads, through jcstress. */
@NullMarked
package dev.jumpq.harness.hardware;

import org.jspecify.annotations.NullMarked;
