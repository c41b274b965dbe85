/** The plane rotation bench functions: for each, its data, its call and a plain reference. */
@NullMarked
package dev.ladder.cli.bench.problems.rotation;

import org.jspecify.annotations.NullMarked;
