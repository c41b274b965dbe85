package dev.ladder.internal.cpu.arithmetic;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a static method that is expanded into each kernel that calls it. A method that takes or returns a {@link
 * Value}, {@link Real} or {@link Mask} is expanded without the mark.
 */
@Target(ElementType.METHOD)
public @interface Inline {}
