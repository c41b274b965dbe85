/** Tridiagonal and pentadiagonal solvers on the CPU: a system per lane, eliminated in packed scratch space. */
@NullMarked
package dev.ladder.internal.cpu.banded;

import org.jspecify.annotations.NullMarked;
