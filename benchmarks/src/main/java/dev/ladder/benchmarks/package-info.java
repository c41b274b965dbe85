/** The command that runs benchmark suites. */
@NullMarked
package dev.ladder.benchmarks;

import org.jspecify.annotations.NullMarked;
