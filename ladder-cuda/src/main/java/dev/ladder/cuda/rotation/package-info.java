/** Plane rotations on the GPU. */
@NullMarked
package dev.ladder.cuda.rotation;

import org.jspecify.annotations.NullMarked;
