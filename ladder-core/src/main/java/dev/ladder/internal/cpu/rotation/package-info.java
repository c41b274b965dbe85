/** Plane rotations on the CPU. */
@NullMarked
package dev.ladder.internal.cpu.rotation;

import org.jspecify.annotations.NullMarked;
