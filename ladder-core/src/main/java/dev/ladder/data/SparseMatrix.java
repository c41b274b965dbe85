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

    /**
     * Compressed rows or columns, in arrays of their own. Line k has the entries from {@code pointers[k]} up to the next
     * pointer. Its indices count from 0 and rise, repeats are summed, and stored zeros stay.
     *
     * @param <T> the scalar type
     */
    public record Compressed<T extends Scalar>(int[] pointers, int[] indices, Buffer<T> values) {}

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

    /** Returns A x in a new array. A complex element is two adjacent entries. */
    public double[] multiply(double[] x) {
        return multiply(Buffer.wrap(type(), x)).toDoubleArray();
    }

    /** Returns A x in a new array. A complex element is two adjacent entries. */
    public float[] multiply(float[] x) {
        return multiply(Buffer.wrap(type(), x)).toFloatArray();
    }

    /** Returns A x in a new host buffer. */
    public Buffer<T> multiply(Buffer<T> x) {
        if (x.length() != pattern.columns()) {
            throw new IllegalArgumentException(
                    "x has " + x.length() + " elements, but the matrix has " + pattern.columns() + " columns");
        }
        Buffer<T> y = HostBuffer.zeros(type(), pattern.rows());
        multiply(x.as(Layout.vector(pattern.columns())), y.as(Layout.vector(pattern.rows())));
        return y;
    }

    /**
     * Overwrites each column of each member of y with A times that of x. Both are in host memory, in any layouts, and
     * must not overlap. Sums are made in double precision, on the calling thread.
     */
    public void multiply(Operand<T> x, Operand<T> y) {
        SparseProduct.multiply(this, x, y);
    }

    /** Returns a copy in compressed rows, whose indices are columns. */
    public Compressed<T> toCsr() {
        return Compression.of(values, pattern.rowIndices, pattern.rows(), pattern.columnIndices, pattern.columns());
    }

    /** Returns a copy in compressed columns, whose indices are rows. */
    public Compressed<T> toCsc() {
        return Compression.of(values, pattern.columnIndices, pattern.columns(), pattern.rowIndices, pattern.rows());
    }

    @Override
    public String toString() {
        return type() + " matrix with a " + pattern;
    }
}
