/** Which rows can pivot for which columns, and the block triangular form that follows. */
@NullMarked
package dev.ladder.internal.symbolic.matching;

import org.jspecify.annotations.NullMarked;
