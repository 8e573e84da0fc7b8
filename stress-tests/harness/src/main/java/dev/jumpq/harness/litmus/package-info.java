/** jcstress tests that run on any subject, in a package for each hazard. */
@NullMarked
package dev.jumpq.harness.litmus;

import org.jspecify.annotations.NullMarked;
