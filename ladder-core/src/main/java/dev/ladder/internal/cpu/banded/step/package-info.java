/** The fused step A x' = B x + c, for lines whose matrices need no exchanges. */
@NullMarked
package dev.ladder.internal.cpu.banded.step;

import org.jspecify.annotations.NullMarked;
