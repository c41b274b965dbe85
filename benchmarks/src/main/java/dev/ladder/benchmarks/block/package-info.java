/** Block tridiagonal solvers against loops of dense routines. */
@NullMarked
package dev.ladder.benchmarks.block;

import org.jspecify.annotations.NullMarked;
