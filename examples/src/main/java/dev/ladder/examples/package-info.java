/** Short programs that use each solver family. */
@NullMarked
package dev.ladder.examples;

import org.jspecify.annotations.NullMarked;
