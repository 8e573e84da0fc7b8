/** The results of a run, as immutable records that map one to one onto {@code result.json}. */
@NullMarked
package dev.jumpq.reports.model;

import org.jspecify.annotations.NullMarked;
