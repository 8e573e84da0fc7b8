/** What every part of the harness shares. */
@NullMarked
package dev.jumpq.harness;

import org.jspecify.annotations.NullMarked;
