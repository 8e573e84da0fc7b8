/** JMH benchmarks of jumpq beside its peers. A score counts messages that reached the consumer. */
@NullMarked
package dev.jumpq.benchmarks;

import org.jspecify.annotations.NullMarked;
