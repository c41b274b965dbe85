/** Copies lines from the caller's layouts into lanes, and back. */
@NullMarked
package dev.ladder.internal.cpu.transfer;

import org.jspecify.annotations.NullMarked;
