/**
 * Reads class files and names their accesses, once for the interpreter and for every tool that must
 * agree with it.
 */
@NullMarked
package dev.jumpq.explorer.bytecode;

import org.jspecify.annotations.NullMarked;
