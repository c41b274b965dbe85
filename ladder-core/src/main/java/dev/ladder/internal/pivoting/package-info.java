/** Decides pivots, and whether to trust them, for all back ends. */
@NullMarked
package dev.ladder.internal.pivoting;

import org.jspecify.annotations.NullMarked;
