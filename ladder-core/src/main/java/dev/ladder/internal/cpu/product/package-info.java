/** Products of banded and block matrices with vectors, computed where the data lie. */
@NullMarked
package dev.ladder.internal.cpu.product;

import org.jspecify.annotations.NullMarked;
