/** Sparse refactorization and solves with fixed pivots, for one matrix or a batch. */
@NullMarked
package dev.ladder.cuda.sparse;

import org.jspecify.annotations.NullMarked;
