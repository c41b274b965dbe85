/** Checked solves and batches, with factors in either scheme. */
@NullMarked
package dev.ladder.internal.cpu.sparse.solve;

import org.jspecify.annotations.NullMarked;
