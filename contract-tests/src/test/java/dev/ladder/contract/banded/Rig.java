package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Puts problems on a target, and checks after each solve that the diagonals and all padding are untouched. */
final class Rig implements AutoCloseable {
    final Context context;

    private final Target target;

    Rig(Target target) {
        this(target, target.open());
    }

    Rig(Target target, Context context) {
        this.target = target;
        this.context = context;
    }

    /** A problem in the target's memory. */
    record Staged<T extends Scalar>(Problem<T> problem, BandedMatrix<T> matrix, List<Placed<T>> diagonals) {}

    /** What a solve left: x, packed, and the status codes. */
    record Result(double[] x, int[] codes) {
        double[] solution() {
            assertThat(codes).as("status codes").isEqualTo(new int[codes.length]);
            return x;
        }

        double[] member(int member) {
            int length = x.length / codes.length;
            return Arrays.copyOfRange(x, member * length, (member + 1) * length);
        }
    }

    <T> Placed<T> place(
            ElementType<T> type, Arrangement arrangement, int order, int columns, int count, double[] data) {
        Layout layout = arrangement.layout(order, columns, count);
        return arrangement == Arrangement.BUFFERS
                ? Placed.inBuffers(target, context, type, layout, count, data)
                : place(type, layout, data);
    }

    <T> Placed<T> place(ElementType<T> type, Layout layout, double... data) {
        return Placed.of(target, context, type, layout, data);
    }

    <T> Buffer<T> buffer(ElementType<T> type, double... numbers) {
        return target.buffer(context, type, numbers);
    }

    /** The diagonals take the arrangements in turn. */
    <T extends Scalar> Staged<T> stage(Problem<T> problem, Arrangement... arrangements) {
        List<Placed<T>> placed = new ArrayList<>();
        for (double[] diagonal : problem.diagonals()) {
            Arrangement arrangement = arrangements[placed.size() % arrangements.length];
            placed.add(place(problem.type(), arrangement, problem.order(), 1, problem.count(), diagonal));
        }
        return stage(problem, placed);
    }

    <T extends Scalar> Staged<T> stage(Problem<T> problem, List<Placed<T>> placed) {
        List<Operand<T>> d = placed.stream().map(Placed::operand).toList();
        BandedMatrix<T> matrix = switch (problem.form()) {
            case TRIDIAGONAL -> Tridiagonal.of(context, d.get(0), d.get(1), d.get(2));
            case PERIODIC ->
                Tridiagonal.of(context, d.get(0), d.get(1), d.get(2)).periodic();
            case PENTADIAGONAL -> Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
        };
        return new Staged<>(problem, matrix, placed);
    }

    <T extends Scalar> Result solve(Staged<T> staged, LinearSolver<T> solver, Placed<T> x) {
        int[] stale = new int[solver.count()];
        Arrays.fill(stale, 99);
        try (BatchStatus status = BatchStatus.wrap(context.copyOf(stale))) {
            solver.solveInPlace(x.operand(), status);
            int[] codes = status.codes().toIntArray();
            staged.diagonals().forEach(Placed::assertUntouched);
            return new Result(x.read(), codes);
        }
    }

    /** Solves with everything in one arrangement. The length of b gives the number of columns. */
    <T extends Scalar> Result solve(
            Problem<T> problem, UnaryOperator<BandedMatrix<T>> view, Arrangement arrangement, double[] b) {
        Staged<T> staged = stage(problem, arrangement);
        int columns =
                b.length / (problem.order() * problem.count() * problem.type().parts());
        Placed<T> x = place(problem.type(), arrangement, problem.order(), columns, problem.count(), b);
        return solve(staged, view.apply(staged.matrix()), x);
    }

    <T extends Scalar> Result solve(Problem<T> problem, double[] b) {
        return solve(problem, UnaryOperator.identity(), Arrangement.PADDED, b);
    }

    @Override
    public void close() {
        context.close();
    }
}
