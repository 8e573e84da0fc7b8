/** Renders {@code index.html}. Each view is what the template of the same name shows. */
@NullMarked
package dev.jumpq.reports.html;

import org.jspecify.annotations.NullMarked;
