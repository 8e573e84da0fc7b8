/** What a queue survives: failed allocations, descheduled threads and callbacks that throw. */
@NullMarked
package dev.jumpq.harness.faults;

import org.jspecify.annotations.NullMarked;
