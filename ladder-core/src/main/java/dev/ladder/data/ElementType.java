package dev.ladder.data;

/**
 * What a buffer holds. The constants are the only instances, and are immutable.
 *
 * @param <T> the matching type argument
 */
@SuppressWarnings("UnusedTypeParameter") // It ties a buffer's type argument to its contents.
public final class ElementType<T> {
    /** Single precision: BLAS's {@code s}. */
    public static final ElementType<Float32> FLOAT32 = new ElementType<>("float32", 4, 1, 0x1p-23);

    /** Double precision: BLAS's {@code d}. */
    public static final ElementType<Float64> FLOAT64 = new ElementType<>("float64", 8, 1, 0x1p-52);

    /** Single-precision complex: BLAS's {@code c}. */
    public static final ElementType<Complex64> COMPLEX64 = new ElementType<>("complex64", 4, 2, 0x1p-23);

    /** Double-precision complex: BLAS's {@code z}. */
    public static final ElementType<Complex128> COMPLEX128 = new ElementType<>("complex128", 8, 2, 0x1p-52);

    /** Indices and status codes. */
    public static final ElementType<Int32> INT32 = new ElementType<>("int32", 4, 1, 0);

    /** Untyped work space. */
    public static final ElementType<Int8> INT8 = new ElementType<>("int8", 1, 1, 0);

    private final String name;
    private final int partBytes;
    private final int parts;
    private final double epsilon;

    private ElementType(String name, int partBytes, int parts, double epsilon) {
        this.name = name;
        this.partBytes = partBytes;
        this.parts = parts;
        this.epsilon = epsilon;
    }

    /** Returns the size of one element in bytes. */
    public int bytes() {
        return partBytes * parts;
    }

    /** Returns how many array entries one element takes: 2 for a complex type, else 1. */
    public int parts() {
        return parts;
    }

    /** Returns whether elements have an imaginary part. */
    public boolean isComplex() {
        return parts == 2;
    }

    /** Returns whether elements are made of floats. */
    public boolean isSinglePrecision() {
        return epsilon == 0x1p-23;
    }

    /** Returns the distance from 1 to the next larger number: 2^-23 or 2^-52, and 0 for an integer type. */
    public double epsilon() {
        return epsilon;
    }

    /** Returns the type of an element's real part: this type itself unless it is complex. */
    public ElementType<?> realType() {
        if (!isComplex()) {
            return this;
        }
        return isSinglePrecision() ? FLOAT32 : FLOAT64;
    }

    @Override
    public String toString() {
        return name;
    }
}
