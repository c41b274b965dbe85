/** Tridiagonal and pentadiagonal solves on the GPU, against cuSPARSE and the CPU. */
@NullMarked
package dev.ladder.benchmarks.gpubanded;

import org.jspecify.annotations.NullMarked;
