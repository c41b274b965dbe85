/** The commands that work on matrix files. */
@NullMarked
package dev.ladder.cli.solve;

import org.jspecify.annotations.NullMarked;
