/** Straight-line code for a small pattern that is refactored often. Only here are classes made at run time. */
@NullMarked
package dev.ladder.internal.cpu.sparse.columns.straight;

import org.jspecify.annotations.NullMarked;
