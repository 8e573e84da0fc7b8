/** Child JVMs that talk to their parent and never outlive it. */
@NullMarked
package dev.jumpq.harness.process;

import org.jspecify.annotations.NullMarked;
