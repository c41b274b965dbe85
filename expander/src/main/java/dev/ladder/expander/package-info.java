/** The build step after javac, which turns each kernel template into a class per scalar type, width and memory. */
@NullMarked
package dev.ladder.expander;

import org.jspecify.annotations.NullMarked;
