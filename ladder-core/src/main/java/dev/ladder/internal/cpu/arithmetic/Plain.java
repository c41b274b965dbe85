package dev.ladder.internal.cpu.arithmetic;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks an expanded method whose memory is plain in every variant, as scratch space is. That keeps the variants for any
 * memory short enough for HotSpot's first compiler.
 */
@Target(ElementType.METHOD)
public @interface Plain {}
