/** Plane rotations, single and batched. */
@NullMarked
package dev.ladder.rotation;

import org.jspecify.annotations.NullMarked;
