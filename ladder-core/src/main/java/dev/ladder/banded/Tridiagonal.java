package dev.ladder.banded;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.front.PivotMode;
import java.util.List;

/**
 * A tridiagonal matrix, or a batch of them, whose row i is {@code lower[i] x[i-1] + diagonal[i] x[i] + upper[i]
 * x[i+1]}. The first entry of {@code lower} and the last of {@code upper} are ignored unless it is {@link #periodic}.
 * Immutable and thread-safe.
 *
 * {@snippet :
 * double[] x = Tridiagonal.of(lower, diagonal, upper).solve(b);
 * }
 *
 * @param <T> the scalar type
 */
public final class Tridiagonal<T extends Scalar> extends BandedMatrix<T> {
    private final BandedMatrices<T> matrices;

    private Tridiagonal(BandedMatrices<T> matrices) {
        super(matrices, 1, 1);
        this.matrices = matrices;
    }

    private Tridiagonal(Diagonals<T> diagonals) {
        this(new BandedMatrices<>(diagonals));
    }

    /**
     * Returns one matrix over the arrays, to be solved on the calling thread. An off-diagonal has the length of the
     * diagonal or, as in LAPACK, leaves out the entry that lies outside the matrix.
     */
    public static Tridiagonal<Float64> of(double[] lower, double[] diagonal, double[] upper) {
        return new Tridiagonal<>(new ArrayDiagonals<>(ElementType.FLOAT64, lower, diagonal, upper));
    }

    /** As {@link #of(double[], double[], double[])}, in single precision. */
    public static Tridiagonal<Float32> of(float[] lower, float[] diagonal, float[] upper) {
        return new Tridiagonal<>(new ArrayDiagonals<>(ElementType.FLOAT32, lower, diagonal, upper));
    }

    /**
     * Returns a matrix for each member of the operands, which are vectors of one count, in any layouts. An off-diagonal
     * may leave out the entry that lies outside the matrix. An {@link Operand#constant} serves all members.
     */
    public static <T extends Scalar> Tridiagonal<T> of(
            Context context, Operand<T> lower, Operand<T> diagonal, Operand<T> upper) {
        return new Tridiagonal<>(OperandDiagonals.checked(Backend.of(context), List.of(lower, diagonal, upper)));
    }

    /** Returns a matrix for each member of a layout that all diagonals have. */
    public static <T extends Scalar> Tridiagonal<T> batch(
            Context context, Layout layout, Buffer<T> lower, Buffer<T> diagonal, Buffer<T> upper) {
        return new Tridiagonal<>(OperandDiagonals.of(context, layout, List.of(lower, diagonal, upper)));
    }

    /** Returns one matrix with the same three numbers in each row, to be solved on the calling thread. */
    public static Tridiagonal<Float64> constant(int order, double lower, double diagonal, double upper) {
        return constant(ElementType.FLOAT64, order, lower, diagonal, upper);
    }

    /**
     * The same in any type. The coefficients are lower, diagonal and upper: three real numbers or, for a complex type,
     * also three pairs of a real and an imaginary part.
     */
    public static <T extends Scalar> Tridiagonal<T> constant(ElementType<T> type, int order, double... coefficients) {
        return new Tridiagonal<>(ConstantDiagonals.of(type, order, 3, coefficients));
    }

    /** Returns one matrix with the same three numbers in each row. It holds none of the context's memory. */
    public static Tridiagonal<Float64> constant(
            Context context, int order, double lower, double diagonal, double upper) {
        return constant(context, ElementType.FLOAT64, order, lower, diagonal, upper);
    }

    /** As {@link #constant(ElementType, int, double...)}, on a context. */
    public static <T extends Scalar> Tridiagonal<T> constant(
            Context context, ElementType<T> type, int order, double... coefficients) {
        return new Tridiagonal<>(ConstantDiagonals.of(Backend.of(context), type, order, 3, coefficients));
    }

    /**
     * Returns one symmetric matrix over the arrays, whose entries (i + 1, i) and (i, i + 1) are {@code lower[i]}. So
     * {@code lower} is one shorter than the diagonal. A matrix that is not definite is solved all the same.
     */
    public static Tridiagonal<Float64> positiveDefinite(double[] lower, double[] diagonal) {
        WideBands.requireInside("lower", lower.length, diagonal.length, 1);
        return of(lower, diagonal, lower);
    }

    /** As {@link #positiveDefinite(double[], double[])}, in single precision. */
    public static Tridiagonal<Float32> positiveDefinite(float[] lower, float[] diagonal) {
        WideBands.requireInside("lower", lower.length, diagonal.length, 1);
        return of(lower, diagonal, lower);
    }

    /** The same for each member of the operands, as a {@link GeneralBand#positiveDefinite} one. Complex matrices are Hermitian. */
    public static <T extends Scalar> BandedMatrix<T> positiveDefinite(
            Context context, Operand<T> lower, Operand<T> diagonal) {
        return GeneralBand.of(context, 1, List.of(lower, diagonal)).positiveDefinite();
    }

    @Override
    public Tridiagonal<T> withoutPivoting() {
        return new Tridiagonal<>(matrices.with(PivotMode.UNPIVOTED));
    }

    @Override
    public Tridiagonal<T> allowingSingular() {
        return new Tridiagonal<>(matrices.with(matrices.mode().allowingSingular()));
    }

    @Override
    public Tridiagonal<T> transposed() {
        return new Tridiagonal<>(matrices.transpose());
    }

    /**
     * Returns the matrix whose ends wrap around: {@code lower[0]} multiplies the last unknown, and the last entry of
     * {@code upper} multiplies the first. At orders 1 and 2, entries that coincide add up.
     */
    public Tridiagonal<T> periodic() {
        return new Tridiagonal<>(matrices.wrapAround());
    }
}
