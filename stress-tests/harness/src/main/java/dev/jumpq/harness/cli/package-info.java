/** The command line. */
@NullMarked
package dev.jumpq.harness.cli;

import org.jspecify.annotations.NullMarked;
