/** Whole jobs, each from the start of a new JVM. */
@NullMarked
package dev.ladder.benchmarks.cold;

import org.jspecify.annotations.NullMarked;
