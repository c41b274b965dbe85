/** Element types, buffers, layouts and matrices. */
@NullMarked
package dev.ladder.data;

import org.jspecify.annotations.NullMarked;
