/** One long tridiagonal system, solved as a batch of its chunks. */
@NullMarked
package dev.ladder.internal.cpu.banded.partition;

import org.jspecify.annotations.NullMarked;
