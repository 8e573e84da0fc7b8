/** Races around the linking of a new chunk. */
@AtChunkEnd
@NullMarked
package dev.jumpq.harness.litmus.resize;

import dev.jumpq.harness.litmus.AtChunkEnd;
import org.jspecify.annotations.NullMarked;
