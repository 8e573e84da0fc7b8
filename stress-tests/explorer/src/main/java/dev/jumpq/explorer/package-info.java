/**
 * A model checker that runs compiled Java under weak memory. Start at {@link
 * dev.jumpq.explorer.Explorer}.
 */
@NullMarked
package dev.jumpq.explorer;

import org.jspecify.annotations.NullMarked;
