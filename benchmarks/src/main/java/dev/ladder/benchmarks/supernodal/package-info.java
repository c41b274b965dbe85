/** Factorizations with heavy fill, against PARDISO and CHOLMOD. */
@NullMarked
package dev.ladder.benchmarks.supernodal;

import org.jspecify.annotations.NullMarked;
