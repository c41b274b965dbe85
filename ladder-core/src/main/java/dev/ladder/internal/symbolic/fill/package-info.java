/** The plans for LU and Cholesky, and the patterns of the factors that they lead to. */
@NullMarked
package dev.ladder.internal.symbolic.fill;

import org.jspecify.annotations.NullMarked;
