/** Single-threaded behaviour of every method, against a model. */
@NullMarked
package dev.jumpq.harness.contract;

import org.jspecify.annotations.NullMarked;
