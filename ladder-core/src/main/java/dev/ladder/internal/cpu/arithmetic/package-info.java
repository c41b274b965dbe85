/** The vocabulary that CPU kernels are written in, and its meaning for each scalar type. */
@NullMarked
package dev.ladder.internal.cpu.arithmetic;

import org.jspecify.annotations.NullMarked;
