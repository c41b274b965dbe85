/** Steps that the public classes of several solver families share. */
@NullMarked
package dev.ladder.internal.front;

import org.jspecify.annotations.NullMarked;
