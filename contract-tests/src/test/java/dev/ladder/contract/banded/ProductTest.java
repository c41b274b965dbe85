package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.StructuredMatrix;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.GeneralBand;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("widths")
class ProductTest {
    private final Random random = new Random(7);

    /** One entry of a member, with its parts. */
    private record Entry(int member, int row, int column, double re, double im) {
        Entry mirrored(int sign) {
            return new Entry(member, column, row, re, sign * im);
        }
    }

    /** Random operands on a rig, and the entries that they stand for. */
    private final class Case<T extends Scalar> {
        private final Rig rig;
        private final ElementType<T> type;
        private final int order;
        private final int count;
        private final int matrices;
        private final Arrangement usual = anyArrangement();
        private final List<Entry> entries = new ArrayList<>();
        private final List<Placed<T>> inputs = new ArrayList<>();

        Case(Rig rig, ElementType<T> type, int order, int count) {
            this.rig = rig;
            this.type = type;
            this.order = order;
            this.count = count;
            this.matrices = random.nextBoolean() ? count : 1;
        }

        /** Entry (i, j) of each member goes where {@code place} says. It is NaN if that is nowhere. */
        Operand<T> operand(int rows, int columns, Place place) {
            double[] data = Numbers.random(random, type, rows * columns * matrices);
            for (int at = 0; at < rows * columns * matrices; at++) {
                int[] spot = place.of(at % rows, at / rows % columns);
                if (spot == null) {
                    data[at * type.parts()] = Double.NaN;
                } else {
                    double im = type.isComplex() ? data[2 * at + 1] : 0;
                    entries.add(new Entry(at / rows / columns, spot[0], spot[1], data[at * type.parts()], im));
                }
            }
            inputs.add(rig.place(type, mostlyUsual(), rows, columns, matrices, data));
            return inputs.getLast().operand();
        }

        private Arrangement mostlyUsual() {
            return random.nextInt(8) == 0 ? anyArrangement() : usual;
        }

        BandedMatrix<T> perhapsTransposed(BandedMatrix<T> matrix) {
            if (random.nextBoolean()) {
                return matrix;
            }
            entries.replaceAll(entry -> entry.mirrored(1));
            return matrix.transposed();
        }

        void mirror() {
            entries.addAll(entries.stream()
                    .filter(entry -> entry.row != entry.column)
                    .map(entry -> entry.mirrored(-1))
                    .toList());
        }

        void check(StructuredMatrix<T> matrix) {
            int columns = random.nextInt(3) == 0 ? 2 : 1;
            int parts = type.parts();
            double[] x = Numbers.random(random, type, order * columns * count);
            double[] want = new double[x.length];
            for (Entry entry : entries) {
                int lines = matrices == 1 ? columns * count : columns;
                for (int line = entry.member * lines; line < (entry.member + 1) * lines; line++) {
                    int from = (line * order + entry.column) * parts;
                    int to = (line * order + entry.row) * parts;
                    want[to] += entry.re * x[from];
                    if (parts == 2) {
                        want[to] -= entry.im * x[from + 1];
                        want[to + 1] += entry.re * x[from + 1] + entry.im * x[from];
                    }
                }
            }
            double[] stale = new double[x.length];
            Arrays.fill(stale, Double.NaN);
            inputs.add(rig.place(type, mostlyUsual(), order, columns, count, x));
            Placed<T> y = rig.place(type, mostlyUsual(), order, columns, count, stale);
            matrix.multiply(inputs.getLast().operand(), y.operand());
            assertThat(Numbers.relativeError(y.read(), want))
                    .as("order %d, %d %s", order, count, usual)
                    .isLessThan(16 * type.epsilon());
            inputs.forEach(Placed::assertUntouched);
        }
    }

    private interface Place {
        int[] of(int i, int j);
    }

    private Arrangement anyArrangement() {
        return Arrangement.values()[random.nextInt(Arrangement.values().length)];
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void narrowBandsMatchTheDefinition(Target target, ElementType<T> type) {
        int[][] shapes = {{1, 3}, {2, 1}, {3, 20}, {4, 5}, {37, 66}, {5000, 2}, {9, 1100}};
        try (Rig rig = new Rig(target)) {
            for (int trial = 0; trial < 8 * shapes.length; trial++) {
                int order = shapes[trial % shapes.length][0];
                Case<T> problem = new Case<>(rig, type, order, shapes[trial % shapes.length][1]);
                int half = 1 + trial % 2;
                boolean periodic = trial % 4 >= 2;
                List<Operand<T>> d = new ArrayList<>();
                for (int k = -half; k <= half; k++) {
                    int offset = k;
                    d.add(problem.operand(order, 1, (i, _) -> {
                        int column = Math.floorMod(i + offset, order);
                        return periodic || column == i + offset ? new int[] {i, column} : null;
                    }));
                }
                BandedMatrix<T> matrix;
                if (half == 1) {
                    Tridiagonal<T> open = Tridiagonal.of(rig.context, d.get(0), d.get(1), d.get(2));
                    matrix = periodic ? open.periodic() : open;
                } else {
                    Pentadiagonal<T> open =
                            Pentadiagonal.of(rig.context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
                    matrix = periodic ? open.periodic() : open;
                }
                problem.check(problem.perhapsTransposed(matrix));
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void wideBandsMatchTheDefinition(Target target, ElementType<T> type) {
        try (Rig rig = new Rig(target)) {
            for (int trial = 0; trial < 40; trial++) {
                int order = 13 + random.nextInt(40);
                Case<T> problem = new Case<>(rig, type, order, 1 + random.nextInt(40));
                int below = trial % 4 == 0 ? 0 : random.nextInt(13);
                int above = trial % 4 == 1 ? 0 : random.nextInt(13);
                List<Operand<T>> diagonals = new ArrayList<>();
                for (int k = -below; k <= above; k++) {
                    int row = Math.max(-k, 0);
                    int column = row + k;
                    diagonals.add(problem.operand(order - Math.abs(k), 1, (i, _) -> new int[] {row + i, column + i}));
                }
                GeneralBand<T> matrix = GeneralBand.of(rig.context, below, diagonals);
                if (trial % 4 < 2) {
                    problem.mirror();
                    matrix = matrix.positiveDefinite();
                }
                problem.check(problem.perhapsTransposed(matrix));
            }
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void blocksMatchTheDefinition(Target target, ElementType<T> type) {
        int[][] shapes = {{1, 5, 3}, {3, 2, 7}, {4, 200, 2}, {19, 9, 3}, {50, 3, 1}};
        try (Rig rig = new Rig(target)) {
            for (int trial = 0; trial < 4 * shapes.length; trial++) {
                int[] shape = shapes[trial % shapes.length];
                int size = shape[0];
                int order = size * shape[1];
                Case<T> problem = new Case<>(rig, type, order, shape[2]);
                boolean definite = trial % 2 == 0;
                Operand<T> lower =
                        problem.operand(size, order - size, (i, j) -> new int[] {j - j % size + size + i, j});
                Operand<T> diagonal = problem.operand(
                        size, order, (i, j) -> definite && i < j % size ? null : new int[] {j - j % size + i, j});
                if (definite) {
                    problem.mirror();
                    problem.check(BlockTridiagonal.positiveDefinite(rig.context, lower, diagonal));
                } else {
                    Operand<T> upper =
                            problem.operand(size, order - size, (i, j) -> new int[] {j - j % size + i, j + size});
                    problem.check(BlockTridiagonal.of(rig.context, lower, diagonal, upper));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void bareVectorsHaveTheLayoutOfASolve(Target target) {
        try (Rig rig = new Rig(target)) {
            Buffer<Float64> ones = rig.buffer(ElementType.FLOAT64, 1, 1, 1, 1);
            Buffer<Float64> diagonal = rig.buffer(ElementType.FLOAT64, 2, 3, 4, 5);
            Tridiagonal<Float64> pair = Tridiagonal.batch(rig.context, Layout.interleaved(2, 2), ones, diagonal, ones);
            double[] want = {102, 1030, 401, 5010};
            assertArrayEquals(want, pair.multiply(new double[] {1, 10, 100, 1000}));
            try (Buffer<Float64> y = pair.multiply(rig.buffer(ElementType.FLOAT64, 1, 10, 100, 1000))) {
                assertArrayEquals(want, y.toDoubleArray());
            }
        }
    }

    @Test
    void plainArraysAreMultipliedAndMisuseIsRefused() {
        double[] diagonal = {3, 4, 5};
        Tridiagonal<Float64> matrix = Tridiagonal.of(new double[] {1, 2}, diagonal, new double[] {6, 7});
        assertArrayEquals(new double[] {63, 741, 520}, matrix.multiply(new double[] {1, 10, 100}));
        assertArrayEquals(
                new float[] {6},
                BlockTridiagonal.of(1, new float[0], new float[] {2}, new float[0])
                        .multiply(new float[] {3}));
        assertThat(Tridiagonal.of(new double[0], new double[0], new double[0]).multiply(new double[0]))
                .isEmpty();
        Operand<Float64> x = Buffer.wrap(new double[3]).as(Layout.vector(3));
        assertThatThrownBy(() -> matrix.multiply(new double[4])).hasMessageContaining("x has 4 elements");
        assertThatThrownBy(() -> matrix.multiply(x, x)).hasMessageContaining("y is written, but overlaps x");
        assertThatThrownBy(() -> matrix.multiply(x, Buffer.wrap(diagonal).as(Layout.vector(3))))
                .hasMessageContaining("overlaps diagonal");
        assertArrayEquals(new double[] {3, 4, 5}, diagonal);
    }
}
