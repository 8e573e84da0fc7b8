/** Reports as text: for the terminal, Markdown and JUnit XML. */
@NullMarked
package dev.jumpq.reports.text;

import org.jspecify.annotations.NullMarked;
