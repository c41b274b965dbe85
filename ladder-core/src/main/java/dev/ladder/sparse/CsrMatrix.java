package dev.ladder.sparse;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import org.jspecify.annotations.Nullable;

/**
 * A view of a square matrix in the caller's buffers, on the host or a GPU, as compressed sparse rows: indices start at
 * 0, and columns ascend in each row.
 *
 * <p>The two index buffers are read and checked when first needed, which waits for a GPU, and then remembered. Values
 * may change at any time; after changing indices yourself, make a new view. Thread-safety is that of the buffers.
 *
 * @param <T> the scalar type
 */
public final class CsrMatrix<T extends Scalar> {
    private final Buffer<Int32> rowPointers;
    private final Buffer<Int32> columnIndices;
    private final Buffer<T> values;
    // Immutable, so a race only reads it twice.
    private @Nullable CsrIndices indices;

    private CsrMatrix(Buffer<Int32> rowPointers, Buffer<Int32> columnIndices, Buffer<T> values) {
        this.rowPointers = rowPointers;
        this.columnIndices = columnIndices;
        this.values = values;
    }

    /**
     * Returns a view, without reading the buffers. There is one more pointer than rows, and one index and one value for
     * each entry; slice a buffer that is longer.
     */
    public static <T extends Scalar> CsrMatrix<T> of(
            Buffer<Int32> rowPointers, Buffer<Int32> columnIndices, Buffer<T> values) {
        Arguments.type("rowPointers", rowPointers.type(), ElementType.INT32);
        Arguments.type("columnIndices", columnIndices.type(), ElementType.INT32);
        Arguments.atLeast("the length of rowPointers", rowPointers.length(), 1);
        if (columnIndices.length() != values.length()) {
            throw new IllegalArgumentException(
                    "columnIndices has " + columnIndices.length() + " elements, but values has " + values.length());
        }
        if (Math.max(rowPointers.length(), values.length()) > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the matrix has more rows or entries than an int can count");
        }
        return new CsrMatrix<>(rowPointers, columnIndices, values);
    }

    /** Returns the number of rows, and of columns. */
    public int order() {
        return (int) rowPointers.length() - 1;
    }

    /** Returns the number of stored entries. */
    public int entries() {
        return (int) values.length();
    }

    /** Returns the number of entries below the diagonal, which sizes the results of {@link #split}. */
    public int entriesBelowDiagonal() {
        return entries() == 0 ? 0 : indices("the matrix").entriesBelowDiagonal();
    }

    /** Returns where each row starts, and then the number of entries. */
    public Buffer<Int32> rowPointers() {
        return rowPointers;
    }

    /** Returns each entry's column. */
    public Buffer<Int32> columnIndices() {
        return columnIndices;
    }

    /** Returns each entry's value. */
    public Buffer<T> values() {
        return values;
    }

    /**
     * Overwrites {@code sum}, indices included, with L - I + U. The last entry of each row of L is taken to be its unit
     * diagonal; U need not store its own. If the sum has no entries, neither triangle is read.
     */
    public static <T extends Scalar> void sum(
            Context context, CsrMatrix<T> lower, CsrMatrix<T> upper, CsrMatrix<T> sum) {
        CsrTriangles.sum(Backend.of(context), lower, upper, sum);
    }

    /**
     * The reverse of {@link #sum}: overwrites {@code lower} with the entries below the diagonal and an explicit unit
     * diagonal, and {@code upper} with the rest. If the sum has no entries, it is not read.
     */
    public static <T extends Scalar> void split(
            Context context, CsrMatrix<T> sum, CsrMatrix<T> lower, CsrMatrix<T> upper) {
        CsrTriangles.split(Backend.of(context), sum, lower, upper);
    }

    CsrIndices indices(String name) {
        CsrIndices known = indices;
        return known != null ? known : readIndices(name);
    }

    CsrIndices readIndices(String name) {
        CsrIndices read = CsrIndices.checked(name, rowPointers.toIntArray(), columnIndices.toIntArray());
        indices = read;
        return read;
    }

    void writeIndices(int[] pointers, int[] columns) {
        indices = null;
        rowPointers.copyFrom(Buffer.wrap(pointers));
        columnIndices.copyFrom(Buffer.wrap(columns));
    }

    void requireReadable(Backend backend, String name, ElementType<T> type, int order) {
        Arguments.type(name, values.type(), type);
        if (order() != order) {
            throw new IllegalArgumentException(name + " has order " + order() + ", but must have " + order);
        }
        Arguments.readable(backend, name, rowPointers);
        Arguments.readable(backend, name, columnIndices);
        Arguments.readable(backend, name, values);
    }

    void requireApartFrom(String name, String writtenName, Buffer<?> written) {
        Arguments.disjoint(writtenName, written, name, rowPointers);
        Arguments.disjoint(writtenName, written, name, columnIndices);
        Arguments.disjoint(writtenName, written, name, values);
    }

    @Override
    public String toString() {
        return values.type() + " CSR matrix of order " + order() + " with " + entries() + " entries";
    }
}
