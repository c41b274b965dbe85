/** The bench command: its flags, its functions, and the course of a run. */
@NullMarked
package dev.ladder.cli.bench;

import org.jspecify.annotations.NullMarked;
