/** Block tridiagonal elimination on the GPU. */
@NullMarked
package dev.ladder.cuda.block;

import org.jspecify.annotations.NullMarked;
