package dev.ladder.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.sparse.ComplexVector;
import dev.ladder.internal.symbolic.Pattern;
import java.util.Arrays;
import java.util.Objects;

/**
 * The normwise backward error |b - A x|∞ / (|A|∞ |x|∞ + |b|∞): the least relative change of A and b that makes x exact
 * (Rigal and Gaches, J. ACM 14, 1967). It is computed in double precision, and is NaN if a number is not finite. The
 * methods are thread-safe.
 */
public final class BackwardError {
    private BackwardError() {}

    /** Returns the backward error of x in A x = b. A complex element is two adjacent entries. */
    public static <T extends Scalar> double of(SparseMatrix<T> matrix, double[] x, double[] b) {
        return of(matrix, Buffer.wrap(matrix.type(), x), Buffer.wrap(matrix.type(), b));
    }

    /** Returns the backward error of x in A x = b. A complex element is two adjacent entries. */
    public static <T extends Scalar> double of(SparseMatrix<T> matrix, float[] x, float[] b) {
        return of(matrix, Buffer.wrap(matrix.type(), x), Buffer.wrap(matrix.type(), b));
    }

    /** Returns the backward error of x in A x = b. The buffers may be anywhere. */
    public static <T extends Scalar> double of(SparseMatrix<T> matrix, Buffer<T> x, Buffer<T> b) {
        return of(matrix, x, b, Transpose.NONE);
    }

    /** Returns the backward error of x in A x = b, Aᵀ x = b or Aᴴ x = b. The buffers may be anywhere. */
    public static <T extends Scalar> double of(SparseMatrix<T> matrix, Buffer<T> x, Buffer<T> b, Transpose transpose) {
        SparsePattern pattern = matrix.pattern();
        SparseAnalysis.requireSquare(pattern);
        ComplexVector unknowns = widened("x", x, matrix.type(), pattern.rows());
        ComplexVector given = widened("b", b, matrix.type(), pattern.rows());
        EntryMap entries = new EntryMap(pattern, EntryMap.Symmetry.GENERAL);
        ComplexVector listed = widened("the matrix", matrix.values(), matrix.type(), pattern.entries());
        ComplexVector values =
                ComplexVector.zeros(listed.type(), entries.pattern().entries());
        for (int entry = 0; entry < pattern.entries(); entry++) {
            int slot = entries.slot(entry);
            values.set(slot, values.re(slot) + listed.re(entry), values.im(slot) + listed.im(entry));
        }
        // Powers of two bring both terms of the denominator to 1 or less, so that it neither overflows nor vanishes.
        int matrixExponent = values.largestExponent();
        int exponent = Math.max(matrixExponent + unknowns.largestExponent(), given.largestExponent());
        values.scale(-matrixExponent);
        unknowns.scale(matrixExponent - exponent);
        given.scale(-exponent);
        return measure(entries.pattern(), values, unknowns, given, Objects.requireNonNull(transpose, "transpose"));
    }

    private static double measure(
            Pattern pattern, ComplexVector values, ComplexVector x, ComplexVector b, Transpose transpose) {
        double largestGiven = b.largestAbs();
        ComplexVector lost = ComplexVector.zeros(b.type(), b.length());
        double[] norms = new double[pattern.order()];
        for (int column = 0; column < pattern.order(); column++) {
            for (int p = pattern.pointers()[column]; p < pattern.pointers()[column + 1]; p++) {
                int i = transpose == Transpose.NONE ? pattern.indices()[p] : column;
                int j = transpose == Transpose.NONE ? column : pattern.indices()[p];
                double re = values.re(p);
                double im = transpose == Transpose.CONJUGATE_TRANSPOSE ? -values.im(p) : values.im(p);
                // Kahan's summation keeps a dense row's own rounding out of the figure.
                double termRe = lost.re(i) - (re * x.re(j) - im * x.im(j));
                double termIm = lost.im(i) - (re * x.im(j) + im * x.re(j));
                double sumRe = b.re(i) + termRe;
                double sumIm = b.im(i) + termIm;
                lost.set(i, termRe - (sumRe - b.re(i)), termIm - (sumIm - b.im(i)));
                b.set(i, sumRe, sumIm);
                norms[i] += values.abs(p);
            }
        }
        double size = Arrays.stream(norms).max().orElse(0) * x.largestAbs() + largestGiven;
        return size == 0 ? 0 : b.largestAbs() / size;
    }

    /** Returns a copy in double precision. */
    private static <T> ComplexVector widened(String name, Buffer<T> buffer, ElementType<T> type, int length) {
        Arguments.type(name, buffer.type(), type);
        Arguments.length(name, buffer, length);
        ComplexVector copy = ComplexVector.zeros(type, length);
        Buffer.wrap(type, copy.memory().segment()).copyFrom(buffer);
        ComplexVector wide =
                ComplexVector.zeros(type.isComplex() ? ElementType.COMPLEX128 : ElementType.FLOAT64, length);
        for (int k = 0; k < length; k++) {
            wide.set(k, copy.re(k), copy.im(k));
        }
        return wide;
    }
}
