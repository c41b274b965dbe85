package dev.ladder.contract.bands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.LogDeterminant;
import dev.ladder.banded.BandedFactors;
import dev.ladder.contract.block.Arrangement;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** A batch of dense matrices, the operands that a test makes of their entries, and the checks against them. */
final class Members<T extends Scalar> {
    final Context context;
    final List<Square> matrices;

    private final Target target;
    private final ElementType<T> type;
    private final Random random;
    private final List<Placed<T>> inputs = new ArrayList<>();
    private final List<Square.Inverted> answers;
    private final int order;
    private final double tolerance;

    Members(Target target, Context context, ElementType<T> type, Random random, List<Square> matrices) {
        this.target = target;
        this.context = context;
        this.type = type;
        this.random = random;
        this.matrices = matrices;
        this.answers = matrices.stream().map(Square::invert).toList();
        this.order = matrices.getFirst().order;
        this.tolerance = 500 * type.epsilon();
    }

    /** Packs entries that two functions of a place in an operand name. Those outside the matrix are NaN. */
    private double[] entries(
            List<Square> from, int rows, int columns, IntBinaryOperator row, IntBinaryOperator column) {
        double[] packed = new double[from.size() * rows * columns * type.parts()];
        for (int k = 0; k < packed.length; k++) {
            int place = k / type.parts();
            int i = row.applyAsInt(place % rows, place / rows % columns);
            int j = column.applyAsInt(place % rows, place / rows % columns);
            Square a = from.get(place / rows / columns);
            packed[k] = Math.min(i, j) < 0 || Math.max(i, j) >= order
                    ? Double.NaN
                    : (k % type.parts() == 0 ? a.re : a.im)[i][j];
        }
        return packed;
    }

    private Placed<T> place(int rows, int columns, int count, double[] packed) {
        Arrangement arrangement = Arrangement.any(random);
        Layout layout = arrangement.layout(rows, columns, count);
        return arrangement == Arrangement.POINTERS
                ? Placed.inBuffers(target, context, type, layout, count, packed)
                : Placed.of(target, context, type, layout, packed);
    }

    /** Returns such entries in a random layout. */
    Operand<T> operand(int rows, int columns, IntBinaryOperator row, IntBinaryOperator column) {
        inputs.add(place(rows, columns, matrices.size(), entries(matrices, rows, columns, row, column)));
        return inputs.getLast().operand();
    }

    /** Returns such entries of the first matrix, which all members share. */
    Operand<T> sharedOperand(int rows, int columns, IntBinaryOperator row, IntBinaryOperator column) {
        return target.buffer(context, type, entries(matrices.subList(0, 1), rows, columns, row, column))
                .as(Layout.matrix(rows, columns).batched(matrices.size(), 0));
    }

    /** Returns the entries inside the matrix of the diagonals from one offset to another. */
    List<Operand<T>> diagonals(int from, int to) {
        return IntStream.rangeClosed(from, to)
                .mapToObj(k -> operand(
                        Math.max(order - Math.abs(k), 0),
                        1,
                        (i, _) -> i + Math.max(-k, 0),
                        (i, _) -> i + Math.max(k, 0)))
                .toList();
    }

    void checkSolve(LinearSolver<T> solver, Transpose transpose, int columns, int count) {
        int length = order * columns * type.parts();
        double[] b = Numbers.random(random, type, order * columns * count);
        Placed<T> x = place(order, columns, count, b);
        solver.solveInPlace(x.operand(), transpose);
        double[] got = x.read();
        for (int member = 0; member < count; member++) {
            Square z = answers.get(member % answers.size()).inverse();
            z = transpose == Transpose.NONE ? z : z.transposed(transpose == Transpose.CONJUGATE_TRANSPOSE);
            double[] wanted = z.times(Arrays.copyOfRange(b, member * length, (member + 1) * length), type.parts());
            assertThat(Numbers.relativeError(Arrays.copyOfRange(got, member * length, (member + 1) * length), wanted))
                    .as("member %d of order %d, %s", member, order, transpose)
                    .isLessThan(tolerance);
        }
        inputs.forEach(Placed::assertUntouched);
    }

    void checkDeterminants(Factorization<T> factors) {
        for (int member = 0; member < answers.size(); member++) {
            LogDeterminant got = factors.determinant(member);
            Square.Inverted wanted = answers.get(member);
            assertThat(new double[] {got.logAbs(), got.signRe(), got.signIm()})
                    .containsExactly(
                            new double[] {wanted.logAbs(), wanted.signRe(), wanted.signIm()},
                            within(tolerance * order));
        }
    }

    void checkInverse(Buffer<T> got, int rows, int columns, IntBinaryOperator row, IntBinaryOperator column) {
        List<Square> inverses = answers.stream().map(Square.Inverted::inverse).toList();
        assertThat(Numbers.read(got)).containsExactly(entries(inverses, rows, columns, row, column), within(tolerance));
    }

    void checkQueries(BandedFactors<T> factors, int below, int above) {
        checkDeterminants(factors);
        checkInverse(factors.inverseDiagonal(), order, 1, (i, _) -> i, (i, _) -> i);
        List<Buffer<T>> band = factors.inverseBand();
        assertThat(band).hasSize(below + above + 1);
        for (int index = 0; index < band.size(); index++) {
            int k = index - below;
            checkInverse(
                    band.get(index),
                    Math.max(order - Math.abs(k), 0),
                    1,
                    (i, _) -> i + Math.max(-k, 0),
                    (i, _) -> i + Math.max(k, 0));
        }
    }
}
