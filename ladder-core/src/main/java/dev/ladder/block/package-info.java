/** Block tridiagonal systems. */
@NullMarked
package dev.ladder.block;

import org.jspecify.annotations.NullMarked;
