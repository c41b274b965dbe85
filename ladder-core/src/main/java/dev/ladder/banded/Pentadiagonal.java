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
 * A pentadiagonal matrix, or a batch of them, whose row i is {@code secondLower[i] x[i-2] + lower[i] x[i-1] +
 * diagonal[i] x[i] + upper[i] x[i+1] + secondUpper[i] x[i+2]}. Entries outside the matrix are ignored unless it is
 * {@link #periodic}. Immutable and thread-safe.
 *
 * @param <T> the scalar type
 */
public final class Pentadiagonal<T extends Scalar> extends BandedMatrix<T> {
    private final BandedMatrices<T> matrices;

    private Pentadiagonal(BandedMatrices<T> matrices) {
        super(matrices, 2, 2);
        this.matrices = matrices;
    }

    private Pentadiagonal(Diagonals<T> diagonals) {
        this(new BandedMatrices<>(diagonals));
    }

    /**
     * Returns one matrix over the arrays, to be solved on the calling thread. An off-diagonal has the length of the
     * diagonal, or leaves out the entries that lie outside the matrix.
     */
    public static Pentadiagonal<Float64> of(
            double[] secondLower, double[] lower, double[] diagonal, double[] upper, double[] secondUpper) {
        return new Pentadiagonal<>(
                new ArrayDiagonals<>(ElementType.FLOAT64, secondLower, lower, diagonal, upper, secondUpper));
    }

    /** As {@link #of(double[], double[], double[], double[], double[])}, in single precision. */
    public static Pentadiagonal<Float32> of(
            float[] secondLower, float[] lower, float[] diagonal, float[] upper, float[] secondUpper) {
        return new Pentadiagonal<>(
                new ArrayDiagonals<>(ElementType.FLOAT32, secondLower, lower, diagonal, upper, secondUpper));
    }

    /**
     * Returns a matrix for each member of the operands, which are vectors of one count, in any layouts. An off-diagonal
     * may leave out the entries that lie outside the matrix. An {@link Operand#constant} serves all members.
     */
    public static <T extends Scalar> Pentadiagonal<T> of(
            Context context,
            Operand<T> secondLower,
            Operand<T> lower,
            Operand<T> diagonal,
            Operand<T> upper,
            Operand<T> secondUpper) {
        List<Operand<T>> operands = List.of(secondLower, lower, diagonal, upper, secondUpper);
        return new Pentadiagonal<>(OperandDiagonals.checked(Backend.of(context), operands));
    }

    /** Returns a matrix for each member of a layout that all diagonals have. */
    public static <T extends Scalar> Pentadiagonal<T> batch(
            Context context,
            Layout layout,
            Buffer<T> secondLower,
            Buffer<T> lower,
            Buffer<T> diagonal,
            Buffer<T> upper,
            Buffer<T> secondUpper) {
        List<Buffer<T>> buffers = List.of(secondLower, lower, diagonal, upper, secondUpper);
        return new Pentadiagonal<>(OperandDiagonals.of(context, layout, buffers));
    }

    /** Returns one matrix with the same five numbers in each row, to be solved on the calling thread. */
    public static Pentadiagonal<Float64> constant(
            int order, double secondLower, double lower, double diagonal, double upper, double secondUpper) {
        return constant(ElementType.FLOAT64, order, secondLower, lower, diagonal, upper, secondUpper);
    }

    /**
     * The same in any type. The coefficients come lowest diagonal first: five real numbers or, for a complex type, also
     * five pairs of a real and an imaginary part.
     */
    public static <T extends Scalar> Pentadiagonal<T> constant(ElementType<T> type, int order, double... coefficients) {
        return new Pentadiagonal<>(ConstantDiagonals.of(type, order, 5, coefficients));
    }

    /** Returns one matrix with the same five numbers in each row. It holds none of the context's memory. */
    public static Pentadiagonal<Float64> constant(
            Context context,
            int order,
            double secondLower,
            double lower,
            double diagonal,
            double upper,
            double secondUpper) {
        return constant(context, ElementType.FLOAT64, order, secondLower, lower, diagonal, upper, secondUpper);
    }

    /** As {@link #constant(ElementType, int, double...)}, on a context. */
    public static <T extends Scalar> Pentadiagonal<T> constant(
            Context context, ElementType<T> type, int order, double... coefficients) {
        return new Pentadiagonal<>(ConstantDiagonals.of(Backend.of(context), type, order, 5, coefficients));
    }

    @Override
    public Pentadiagonal<T> withoutPivoting() {
        return new Pentadiagonal<>(matrices.with(PivotMode.UNPIVOTED));
    }

    @Override
    public Pentadiagonal<T> allowingSingular() {
        return new Pentadiagonal<>(matrices.with(matrices.mode().allowingSingular()));
    }

    @Override
    public Pentadiagonal<T> transposed() {
        return new Pentadiagonal<>(matrices.transpose());
    }

    /**
     * Returns the matrix whose ends wrap around: the unknowns' numbers are taken modulo the order, so {@code
     * secondLower[1]} and {@code lower[0]} multiply the last. Below order 5, entries that coincide add up.
     */
    public Pentadiagonal<T> periodic() {
        return new Pentadiagonal<>(matrices.wrapAround());
    }
}
