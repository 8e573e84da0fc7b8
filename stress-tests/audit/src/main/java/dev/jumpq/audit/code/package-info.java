/** What bytecode says without being run: its accesses, and how two builds differ. */
@NullMarked
package dev.jumpq.audit.code;

import org.jspecify.annotations.NullMarked;
