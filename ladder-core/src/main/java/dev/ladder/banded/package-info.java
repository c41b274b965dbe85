/** Tridiagonal, periodic tridiagonal and pentadiagonal systems, single or batched. */
@NullMarked
package dev.ladder.banded;

import org.jspecify.annotations.NullMarked;
