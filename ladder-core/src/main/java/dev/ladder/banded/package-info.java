/** Tridiagonal, pentadiagonal, periodic and wider banded systems, single or batched. */
@NullMarked
package dev.ladder.banded;

import org.jspecify.annotations.NullMarked;
