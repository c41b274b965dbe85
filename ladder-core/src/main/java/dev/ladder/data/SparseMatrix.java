package dev.ladder.data;

/**
 * A pattern with one value for each entry, in host memory. The values are shared with the caller, not copied, so
 * thread-safety is that of their {@link Buffer}.
 *
 * @param <T> the scalar type
 */
public final class SparseMatrix<T extends Scalar> {
    private final SparsePattern pattern;
    private final Buffer<T> values;

    private SparseMatrix(SparsePattern pattern, Buffer<T> values) {
        if (values.isOnDevice() || values.length() != pattern.entries()) {
            throw new IllegalArgumentException(
                    "values is a " + values + ", but must be a host buffer of " + pattern.entries());
        }
        this.pattern = pattern;
        this.values = values;
    }

    /** Returns the matrix whose entry k has value k. */
    public static <T extends Scalar> SparseMatrix<T> of(SparsePattern pattern, Buffer<T> values) {
        return new SparseMatrix<>(pattern, values);
    }

    /** Returns the real matrix whose entry k has value k. */
    public static SparseMatrix<Float64> of(SparsePattern pattern, double[] values) {
        return of(pattern, Buffer.wrap(values));
    }

    /** Returns the real matrix whose entry k has value k. */
    public static SparseMatrix<Float32> of(SparsePattern pattern, float[] values) {
        return of(pattern, Buffer.wrap(values));
    }

    /** Returns the positions of the entries. */
    public SparsePattern pattern() {
        return pattern;
    }

    /** Returns the values, in the pattern's order. */
    public Buffer<T> values() {
        return values;
    }

    /** Returns the scalar type. */
    public ElementType<T> type() {
        return values.type();
    }

    @Override
    public String toString() {
        return type() + " matrix with a " + pattern;
    }
}
