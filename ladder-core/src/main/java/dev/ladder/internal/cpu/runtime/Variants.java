package dev.ladder.internal.cpu.runtime;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.arithmetic.Template;
import org.jspecify.annotations.Nullable;

/**
 * The variants of one {@link Template}. Each is loaded when it is first asked for.
 *
 * @param <K> the template
 */
public abstract class Variants<K> {
    private static final int KEYS_PER_PARAMETER = 32;
    private static final int TWO_SCALARS = 3;

    protected Variants() {}

    /** Takes a class literal. The build replaces the call by the template's own table. */
    @SuppressWarnings("DoNotCallSuggester")
    public static <K> Variants<K> of(Class<? extends K> template) {
        throw new IllegalStateException(template.getName() + " was compiled but not expanded; run ./build");
    }

    /** Within a template, is the constant among its {@link Template#parameters} that the variant was made for. */
    public static native int parameter();

    /** Returns the variant with this key, or null if the template declares none. */
    protected abstract @Nullable K find(int key);

    /** Returns the one-lane variant. Pass {@code plain} only if every memory that it will see is plain. */
    public final K scalar(ElementType<?> type, boolean plain) {
        return withParameter(0, 1, type, plain);
    }

    /** Returns the variant with this many lanes, which is 1, the machine's number for the type, or twice that. */
    public final K withLanes(int lanes, ElementType<?> type, boolean plain) {
        return withParameter(0, lanes, type, plain);
    }

    /** The same for a template with {@link Template#parameters}. */
    public final K withParameter(int parameter, int lanes, ElementType<?> type, boolean plain) {
        int vectors = lanes == 1 ? 0 : lanes * type.realType().bytes() * Byte.SIZE / VectorUnit.BITS;
        return withWidth(parameter, vectors, type, plain);
    }

    /** Returns the variant for one scalar or, given {@link Template#twoScalars}, for two. */
    public final K withScalars(int parameter, int scalars, ElementType<?> type, boolean plain) {
        return withWidth(parameter, scalars == 1 ? 0 : TWO_SCALARS, type, plain);
    }

    /** The width is a number of vectors, or {@link #TWO_SCALARS}. */
    private K withWidth(int parameter, int width, ElementType<?> type, boolean plain) {
        int key = 8 * width + (type.isSinglePrecision() ? 4 : 0) + (type.isComplex() ? 2 : 0) + (plain ? 1 : 0);
        K variant = find(KEYS_PER_PARAMETER * parameter + key);
        if (variant == null) {
            variant = find(key);
        }
        if (variant == null) {
            throw new IllegalStateException("%s lacks width %d of %s with parameter %d on %s memory: see its @Template"
                    .formatted(getClass().getName(), width, type, parameter, plain ? "plain" : "any"));
        }
        return variant;
    }
}
