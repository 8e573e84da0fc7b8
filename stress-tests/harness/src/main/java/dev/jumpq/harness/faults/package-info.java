/** What a queue survives: failed allocations and calls, descheduled threads, and misuse. */
@NullMarked
package dev.jumpq.harness.faults;

import org.jspecify.annotations.NullMarked;
