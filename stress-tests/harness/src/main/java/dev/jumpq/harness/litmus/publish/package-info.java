/** Whether writes reach the other side in order: payloads one way, cleared slots the other. */
@NullMarked
package dev.jumpq.harness.litmus.publish;

import org.jspecify.annotations.NullMarked;
