/** Device memory, kernel compilation and launches. */
@NullMarked
package dev.ladder.cuda.runtime;

import org.jspecify.annotations.NullMarked;
