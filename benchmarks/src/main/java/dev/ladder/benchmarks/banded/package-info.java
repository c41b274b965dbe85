/** Tridiagonal and pentadiagonal solves against LAPACK. */
@NullMarked
package dev.ladder.benchmarks.banded;

import org.jspecify.annotations.NullMarked;
