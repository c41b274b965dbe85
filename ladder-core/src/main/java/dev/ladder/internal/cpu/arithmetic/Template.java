package dev.ladder.internal.cpu.arithmetic;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a stateless top-level class that is written with {@link Value}, and declares its variants. The build makes a
 * subclass for each scalar type and each combination of these choices; {@code Variants} finds them.
 */
@Target(ElementType.TYPE)
public @interface Template {
    /** How many scalars a {@link Value} holds. */
    enum Width {
        SCALAR,
        VECTOR,
        /** For the real types only. */
        TWO_VECTORS
    }

    /** The narrower ones are made too. */
    Width widest() default Width.VECTOR;

    /** Whether there are variants for two scalars, whose chains of dependent operations overlap without vectors. */
    boolean twoScalars() default false;

    /** Whether there are variants for slices and native segments, beside those for plain memory. */
    boolean anyMemory() default false;

    /** The values of {@code Variants.parameter()}. If 0 is among them, it serves all that are not. */
    int[] parameters() default 0;
}
