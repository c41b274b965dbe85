/** The command line. */
@NullMarked
package dev.ladder.cli;

import org.jspecify.annotations.NullMarked;
