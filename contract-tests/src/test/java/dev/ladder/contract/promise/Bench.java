package dev.ladder.contract.promise;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Gives {@link Square}s to the banded and block solvers of one target and type. */
final class Bench<T extends Scalar> implements AutoCloseable {
    final ElementType<T> type;
    final Context context;
    private final Target target;
    private final List<Placed<T>> inputs = new ArrayList<>();

    /** The two layouts and the two ways to a solution. */
    enum Route {
        STRIDED,
        INTERLEAVED,
        FACTORED
    }

    /** A right-hand side's solution, and the outcome and pivot of its matrix. */
    record Answer(double[] x, BatchStatus.Outcome outcome, int pivot) {}

    Bench(Target target, ElementType<T> type) {
        this.target = target;
        this.type = type;
        this.context = target.open();
    }

    LinearSolver<T> solver(Form form, List<Square> matrices, boolean interleaved) {
        int order = matrices.getFirst().order;
        int size = form.blockSize();
        List<Operand<T>> d = new ArrayList<>();
        for (int offset = -form.halfBandwidth(); offset <= form.halfBandwidth(); offset++) {
            int rows = size == 0 ? order : size;
            int columns = size == 0 ? 1 : order - Math.abs(offset) * size;
            double[] packed = new double[matrices.size() * rows * columns * type.parts()];
            int next = 0;
            for (Square matrix : matrices) {
                for (int k = 0; k < rows * columns; k++) {
                    double[] entry = entry(form, matrix, offset, k % rows, k / rows);
                    System.arraycopy(entry, 0, packed, type.parts() * next++, type.parts());
                }
            }
            inputs.add(Placed.of(target, context, type, layout(rows, columns, matrices.size(), interleaved), packed));
            d.add(inputs.getLast().operand());
        }
        if (size > 0) {
            return BlockTridiagonal.of(context, d.get(0), d.get(1), d.get(2));
        }
        if (form.halfBandwidth() == 2) {
            return Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
        }
        Tridiagonal<T> tridiagonal = Tridiagonal.of(context, d.get(0), d.get(1), d.get(2));
        return form.periodic() ? tridiagonal.periodic() : tridiagonal;
    }

    LinearSolver<T> solver(Form form, Square matrix) {
        return solver(form, List.of(matrix), false);
    }

    private static double[] entry(Form form, Square matrix, int offset, int row, int column) {
        int size = form.blockSize();
        if (size > 0) {
            int top = column - column % size;
            return matrix.get(top + row + (offset < 0 ? size : 0), column + (offset > 0 ? size : 0));
        }
        int j = row + offset;
        if (j >= 0 && j < matrix.order) {
            return matrix.get(row, j);
        }
        if (!form.periodic()) {
            return new double[] {Double.NaN, Double.NaN};
        }
        return matrix.order > 2 ? matrix.get(row, Math.floorMod(j, matrix.order)) : new double[2];
    }

    private static Layout layout(int rows, int columns, int count, boolean interleaved) {
        Layout member = Layout.matrix(rows, columns);
        return interleaved
                ? member.withIncrement(count)
                        .withLeadingDimension((long) count * rows)
                        .batched(count, 1)
                : member.batched(count, member.requiredLength() + 1);
    }

    static <T extends Scalar> Factorization<T> factor(LinearSolver<T> matrix, BatchStatus status) {
        return matrix instanceof BandedMatrix<T> banded
                ? banded.factor(status)
                : ((BlockTridiagonal<T>) matrix).factor(status);
    }

    static <T extends Scalar> Factorization<T> factor(LinearSolver<T> matrix) {
        return matrix instanceof BandedMatrix<T> banded ? banded.factor() : ((BlockTridiagonal<T>) matrix).factor();
    }

    static <T extends Scalar> LinearSolver<T> allowingSingular(LinearSolver<T> matrix) {
        return matrix instanceof BandedMatrix<T> banded
                ? banded.allowingSingular()
                : ((BlockTridiagonal<T>) matrix).allowingSingular();
    }

    /** Places a right-hand side for each member. */
    Placed<T> sides(List<double[]> sides, boolean interleaved) {
        double[] packed = sides.stream()
                .flatMapToDouble(b -> IntStream.range(0, b.length)
                        .filter(k -> k % 2 < type.parts())
                        .mapToDouble(k -> b[k]))
                .toArray();
        return Placed.of(
                target, context, type, layout(sides.getFirst().length / 2, 1, sides.size(), interleaved), packed);
    }

    List<double[]> read(Placed<T> x) {
        double[] packed = x.read();
        int order = x.operand().layout().rows();
        return IntStream.range(0, x.operand().count())
                .mapToObj(member -> IntStream.range(0, 2 * order)
                        .mapToDouble(
                                k -> k % 2 < type.parts() ? packed[(member * order + k / 2) * type.parts() + k % 2] : 0)
                        .toArray())
                .toList();
    }

    List<Answer> solve(LinearSolver<T> matrices, List<double[]> sides, Route route, Transpose transpose) {
        Placed<T> x = sides(sides, route == Route.INTERLEAVED);
        try (BatchStatus status = context.newStatus(matrices.count());
                Factorization<T> factors = route == Route.FACTORED ? factor(matrices, status) : null) {
            (factors == null ? matrices : factors).solveInPlace(x.operand(), transpose, status);
            List<double[]> solutions = read(x);
            return IntStream.range(0, sides.size())
                    .mapToObj(k -> new Answer(
                            solutions.get(k), status.outcome(k % status.count()), status.pivot(k % status.count())))
                    .toList();
        }
    }

    List<Answer> solve(Form form, List<Square> matrices, List<double[]> sides, Route route) {
        return solve(solver(form, matrices, route == Route.INTERLEAVED), sides, route, Transpose.NONE);
    }

    /** Solves one system alone, factored, for several lines, and in a batch among sound members. */
    List<Answer> solveEveryWay(Form form, Square matrix, double[] b) {
        List<Answer> answers = new ArrayList<>();
        LinearSolver<T> alone = solver(form, matrix);
        answers.addAll(solve(alone, List.of(b), Route.STRIDED, Transpose.NONE));
        answers.addAll(solve(alone, List.of(b), Route.FACTORED, Transpose.NONE));
        int count = matrix.order > 2000 ? 2 : 19;
        answers.addAll(solve(alone, Collections.nCopies(count, b), Route.INTERLEAVED, Transpose.NONE));
        if (matrix.order <= 2000) {
            List<Square> batch = new ArrayList<>(Collections.nCopies(count, Square.toeplitz(matrix.order, 1, 4, 1)));
            List<double[]> sides =
                    new ArrayList<>(Collections.nCopies(count, batch.getFirst().times(Square.ones(matrix.order))));
            batch.set(5, matrix);
            sides.set(5, b);
            for (Route route : Route.values()) {
                List<Answer> members = new ArrayList<>(solve(form, batch, sides, route));
                answers.add(members.remove(5));
                members.forEach(
                        sound -> Expect.right(sound, Square.ones(matrix.order), 16 * type.epsilon(), "a neighbour"));
            }
        }
        return answers;
    }

    @Override
    public void close() {
        try (context) {
            inputs.forEach(Placed::assertUntouched);
        }
    }
}
