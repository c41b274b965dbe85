package dev.ladder.internal.front;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.internal.memory.Memory;
import java.util.function.IntToLongFunction;

/** Lays the entries of a sparse matrix out densely. */
public final class PackedEntries {
    private PackedEntries() {}

    /**
     * Returns a host buffer in which each nonzero entry is added to its place.
     *
     * @param places gives an entry's place, or a negative number if it lies outside the shape
     */
    public static <T extends Scalar> Buffer<T> of(
            SparseMatrix<T> matrix, Object shape, long length, IntToLongFunction places) {
        ElementType<T> type = matrix.type();
        int parts = type.parts();
        if (matrix.pattern().rows() != matrix.pattern().columns()) {
            throw new IllegalArgumentException("the " + matrix + " is not square");
        }
        if (length > Memory.MAX_ARRAY_LENGTH / parts) {
            throw new IllegalArgumentException(shape + " would hold " + length + " numbers, more than an array can");
        }
        int reals = (int) length * parts;
        Buffer<T> packed =
                type.isSinglePrecision() ? Buffer.wrap(type, new float[reals]) : Buffer.wrap(type, new double[reals]);
        Memory source = (Memory) matrix.values();
        source.requireOpen("the buffer of the matrix's values");
        Memory target = (Memory) packed;
        for (int entry = 0; entry < matrix.pattern().entries(); entry++) {
            long place = places.applyAsLong(entry);
            for (int part = 0; part < parts; part++) {
                double value = source.real((long) entry * parts + part);
                if (place >= 0) {
                    target.setReal(place * parts + part, target.real(place * parts + part) + value);
                } else if (value != 0) {
                    throw new IllegalArgumentException(
                            "entry (" + matrix.pattern().row(entry) + ", "
                                    + matrix.pattern().column(entry) + ") lies outside " + shape);
                }
            }
        }
        return packed;
    }
}
