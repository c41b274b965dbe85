/** The fast path for bands of any width that are dominant or definite. The block kernels take all others. */
@NullMarked
package dev.ladder.internal.cpu.wide;

import org.jspecify.annotations.NullMarked;
