/** Which pivots a sparse matrix gets, when they are chosen anew, and whether the matrix is singular. */
@NullMarked
package dev.ladder.internal.pivoting.sparse;

import org.jspecify.annotations.NullMarked;
