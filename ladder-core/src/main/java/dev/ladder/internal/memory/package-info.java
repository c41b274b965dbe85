/** What lies behind a buffer, and the geometry of strided views. */
@NullMarked
package dev.ladder.internal.memory;

import org.jspecify.annotations.NullMarked;
