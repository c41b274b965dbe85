/** The vocabulary that CPU kernels are written in, whose meaning for each scalar type the expander supplies. */
@NullMarked
package dev.ladder.internal.cpu.arithmetic;

import org.jspecify.annotations.NullMarked;
