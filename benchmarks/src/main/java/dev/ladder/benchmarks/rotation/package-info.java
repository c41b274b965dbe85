/** Plane rotations against BLAS and cuBLAS. */
@NullMarked
package dev.ladder.benchmarks.rotation;

import org.jspecify.annotations.NullMarked;
