/** {@link dev.jumpq.MpscQueue} and its blocking form, {@link dev.jumpq.MpscBlockingQueue}. */
@NullMarked
package dev.jumpq;

import org.jspecify.annotations.NullMarked;
