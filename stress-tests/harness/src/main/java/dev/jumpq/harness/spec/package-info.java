/**
 * What a queue may return: the sequential specification, the judge of concurrent histories, and the
 * small scripts that produce them. It knows no tool that runs them.
 */
@NullMarked
package dev.jumpq.harness.spec;

import org.jspecify.annotations.NullMarked;
