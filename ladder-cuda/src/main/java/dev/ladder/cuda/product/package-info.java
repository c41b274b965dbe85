/** Products with banded and block matrices on the GPU. */
@NullMarked
package dev.ladder.cuda.product;

import org.jspecify.annotations.NullMarked;
