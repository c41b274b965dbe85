/** Parts of solutions and of the inverse, from factors in compressed columns. */
@NullMarked
package dev.ladder.internal.cpu.sparse.columns.selected;

import org.jspecify.annotations.NullMarked;
