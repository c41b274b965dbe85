/** Sparse LU and Cholesky on the CPU: pivoting, guarded refactorization, solves and batches. */
@NullMarked
package dev.ladder.internal.cpu.sparse;

import org.jspecify.annotations.NullMarked;
