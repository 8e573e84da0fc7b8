/** Saves, reads and combines results. {@link dev.jumpq.reports.Reports} is the way in. */
@NullMarked
package dev.jumpq.reports;

import org.jspecify.annotations.NullMarked;
