/** Benchmark scores, and their ratios as a page and as Markdown. */
@NullMarked
package dev.jumpq.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
