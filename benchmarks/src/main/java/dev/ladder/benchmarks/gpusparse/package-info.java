/** Sparse refactorization on a GPU, against cuDSS, cuSOLVER RF and the CPU. */
@NullMarked
package dev.ladder.benchmarks.gpusparse;

import org.jspecify.annotations.NullMarked;
