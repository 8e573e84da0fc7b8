/** What goes into an exploration and what comes out of it. */
@NullMarked
package dev.jumpq.explorer.model;

import org.jspecify.annotations.NullMarked;
