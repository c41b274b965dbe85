/** Sparse LU with little fill, against KLU and the Java libraries. */
@NullMarked
package dev.ladder.benchmarks.sparse;

import org.jspecify.annotations.NullMarked;
