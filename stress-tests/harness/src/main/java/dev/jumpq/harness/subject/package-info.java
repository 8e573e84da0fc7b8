/** The queue under test: how it is named, loaded, built and asked what it can do. */
@NullMarked
package dev.jumpq.harness.subject;

import org.jspecify.annotations.NullMarked;
