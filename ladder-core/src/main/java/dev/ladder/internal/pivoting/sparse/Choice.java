package dev.ladder.internal.pivoting.sparse;

import dev.ladder.internal.cpu.sparse.DriftMeter;
import dev.ladder.internal.pivoting.sparse.search.Pivoting;
import org.jspecify.annotations.Nullable;

/**
 * Pivots that have been accepted.
 *
 * @param meter null if the matrix is not examined, being empty or allowed to be singular
 */
record Choice(Pivoting pivoting, @Nullable DriftMeter meter) {}
