/** Tridiagonal and pentadiagonal solvers on the CPU: the choice of a method, and the sharing of work among threads. */
@NullMarked
package dev.ladder.internal.cpu.banded;

import org.jspecify.annotations.NullMarked;
