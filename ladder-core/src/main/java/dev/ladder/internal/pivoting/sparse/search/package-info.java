/** The plan of a sparse factorization, its row scales, and the search for its pivots. */
@NullMarked
package dev.ladder.internal.pivoting.sparse.search;

import org.jspecify.annotations.NullMarked;
