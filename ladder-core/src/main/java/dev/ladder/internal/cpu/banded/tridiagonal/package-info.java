/** Fast paths for tridiagonal systems that need no exchanges. They round as the general method does. */
@NullMarked
package dev.ladder.internal.cpu.banded.tridiagonal;

import org.jspecify.annotations.NullMarked;
