/** Refactorization of compressed columns with every index worked out beforehand. */
@NullMarked
package dev.ladder.internal.cpu.sparse.columns.tape;

import org.jspecify.annotations.NullMarked;
