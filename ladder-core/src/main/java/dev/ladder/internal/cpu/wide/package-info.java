/**
 * Fast paths without exchanges: for dominant or definite bands of any width, and for one definite matrix of small
 * blocks. The block kernels take whatever these cannot vouch for.
 */
@NullMarked
package dev.ladder.internal.cpu.wide;

import org.jspecify.annotations.NullMarked;
