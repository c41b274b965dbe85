/** Chooses and launches the tridiagonal and pentadiagonal kernels. */
@NullMarked
package dev.ladder.cuda.banded;

import org.jspecify.annotations.NullMarked;
