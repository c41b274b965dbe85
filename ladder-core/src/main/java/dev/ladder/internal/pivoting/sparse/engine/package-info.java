/** Who does the work of one factorization: the host, or a device for as long as its pivots are sound. */
@NullMarked
package dev.ladder.internal.pivoting.sparse.engine;

import org.jspecify.annotations.NullMarked;
