/** Matrices in files. */
@NullMarked
package dev.ladder.io;

import org.jspecify.annotations.NullMarked;
