/** The tridiagonal and pentadiagonal bench functions: for each, its data, its call and a plain reference. */
@NullMarked
package dev.ladder.cli.bench.problems.banded;

import org.jspecify.annotations.NullMarked;
