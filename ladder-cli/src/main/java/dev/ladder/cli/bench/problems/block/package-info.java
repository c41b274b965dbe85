/** The block tridiagonal bench functions: for each, its data, its call and a plain reference. */
@NullMarked
package dev.ladder.cli.bench.problems.block;

import org.jspecify.annotations.NullMarked;
