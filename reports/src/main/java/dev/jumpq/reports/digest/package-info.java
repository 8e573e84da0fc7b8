/** What the renderers share: a run's checks graded, grouped, joined and compared. */
@NullMarked
package dev.jumpq.reports.digest;

import org.jspecify.annotations.NullMarked;
