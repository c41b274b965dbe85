/** One problem for each bench function: its data, its call and a plain reference. */
@NullMarked
package dev.ladder.cli.bench.problems;

import org.jspecify.annotations.NullMarked;
