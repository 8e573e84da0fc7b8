/** Runs suites on subjects, in child JVMs and within a budget. */
@NullMarked
package dev.jumpq.harness.run;

import org.jspecify.annotations.NullMarked;
