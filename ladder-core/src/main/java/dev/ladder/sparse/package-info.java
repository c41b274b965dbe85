/** Sparse LU and Cholesky factorizations, for one pattern and changing values. */
@NullMarked
package dev.ladder.sparse;

import org.jspecify.annotations.NullMarked;
