/**
 * The weak-memory explorer at work: on the litmus tests, on generated scenarios and on anyone's
 * tests.
 */
@NullMarked
package dev.jumpq.harness.explore;

import org.jspecify.annotations.NullMarked;
