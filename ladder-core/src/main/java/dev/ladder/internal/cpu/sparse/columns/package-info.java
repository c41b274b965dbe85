/** Factors in compressed columns, for little fill. */
@NullMarked
package dev.ladder.internal.cpu.sparse.columns;

import org.jspecify.annotations.NullMarked;
