/** Timing, reporting, and calls into native peers. */
@NullMarked
package dev.ladder.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
