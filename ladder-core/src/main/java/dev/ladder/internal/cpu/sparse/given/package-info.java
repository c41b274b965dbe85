/** Refactorization and solves on factors in the caller's compressed rows. */
@NullMarked
package dev.ladder.internal.cpu.sparse.given;

import org.jspecify.annotations.NullMarked;
