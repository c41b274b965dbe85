/** Whole steps of pricing and fluid codes, against the loops that their authors write. */
@NullMarked
package dev.ladder.benchmarks.steps;

import org.jspecify.annotations.NullMarked;
