/** Block tridiagonal elimination on the CPU. */
@NullMarked
package dev.ladder.internal.cpu.block;

import org.jspecify.annotations.NullMarked;
