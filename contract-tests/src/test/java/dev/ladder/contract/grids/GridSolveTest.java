package dev.ladder.contract.grids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.LinearSolver;
import dev.ladder.SimulatedDevice;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.BandedStep;
import dev.ladder.banded.GeneralBand;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Grid;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Solves along the axes of grids, nested and flat. The large shape takes several portions along each axis. */
class GridSolveTest {
    static final int[] LARGE = {31, 30, 37};

    private static final ElementType<Float64> TYPE = ElementType.FLOAT64;

    static int lines(int[] shape, int axis) {
        return IntStream.of(shape).reduce(1, (a, b) -> a * b) / shape[axis];
    }

    private static <T extends Scalar> void assertSolves(
            Systems<T> systems, LinearSolver<T> solver, boolean periodic, Transpose transpose, int[] shape, int axis) {
        double[] want = systems.numbers(systems.order * lines(shape, axis));
        Cells<T> x = new Cells<>(systems.type, shape, shape[0] % 3, axis, systems.times(want, periodic, transpose));
        solver.solveInPlace(x.operand, transpose);
        systems.assertClose(x.read(), want);
    }

    private static <T extends Scalar> void assertSolvesWithFactorsToo(
            Systems<T> systems, BandedMatrix<T> matrix, boolean periodic, int[] shape, int axis) {
        Transpose transpose = Transpose.values()[axis];
        assertSolves(systems, matrix, periodic, transpose, shape, axis);
        try (BandedFactors<T> factors = matrix.factor()) {
            assertSolves(systems, factors, periodic, transpose, shape, axis);
        }
    }

    private static <T extends Scalar> List<Operand<T>> placed(
            Site site, Context context, Systems<T> systems, Layout layout) {
        return Arrays.stream(systems.diagonals)
                .map(diagonal ->
                        site.place(context, systems.type, layout, diagonal).operand())
                .toList();
    }

    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void oneMatrixServesEveryAxis(Site site, ElementType<T> type) {
        try (Context context = site.open()) {
            for (int[] shape : new int[][] {{1, 1}, {5, 1}, {6, 7}, {3, 1, 4}, LARGE}) {
                for (int axis = 0; axis < shape.length; axis++) {
                    Systems<T> systems = new Systems<>(type, 1, shape[axis], 1);
                    List<Operand<T>> diagonals = placed(site, context, systems, Layout.vector(shape[axis]));
                    boolean periodic = axis == 1;
                    assertSolvesWithFactorsToo(
                            systems, Systems.over(context, diagonals, periodic), periodic, shape, axis);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void eachLineMayHaveItsOwnCoefficients(Site site, ElementType<T> type) {
        try (Context context = site.open()) {
            for (int[] shape : new int[][] {{5, 7}, {11, 29, 31}}) {
                for (int axis = 0; axis < shape.length; axis++) {
                    int half = shape.length == 2 ? 2 : 1;
                    Systems<T> systems = new Systems<>(type, half, shape[axis], lines(shape, axis));
                    List<Cells<T>> diagonals = new ArrayList<>();
                    for (double[] diagonal : (axis == 1 ? systems.needingExchanges() : systems).diagonals) {
                        diagonals.add(new Cells<>(type, shape, diagonals.size() % 2, axis, diagonal));
                    }
                    BandedMatrix<T> matrix = Systems.over(
                            context,
                            diagonals.stream().map(cells -> cells.operand).toList(),
                            axis == 0);
                    assertSolvesWithFactorsToo(systems, matrix, axis == 0, shape, axis);
                    diagonals.forEach(Cells::assertUntouched);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Site.ALL)
    void nestedAndFlatOperandsMixAndGiveTheSameBits(Site site) {
        try (Context context = site.open()) {
            for (int axis = 0; axis < 3; axis++) {
                int order = LARGE[axis];
                Systems<Float64> systems = new Systems<>(TYPE, 2, order, lines(LARGE, axis));
                Layout ghosted = Layout.interiorAlongAxis(axis, 1, LARGE[0] + 2, LARGE[1] + 2, LARGE[2] + 2);
                Layout member = Layout.vector(order);
                List<Operand<Float64>> mixed = List.of(
                        systems.constant(0, order - 2),
                        site.place(context, TYPE, ghosted, systems.diagonals[1]).operand(),
                        new Cells<>(TYPE, LARGE, 2, axis, systems.diagonals[2]).operand,
                        Placed.inBuffers(site.target(), context, TYPE, member, systems.count, systems.diagonals[3])
                                .operand(),
                        Grid.of(new double[][] {systems.repeat(4, order)})
                                .buffer()
                                .as(member.batched(systems.count, 0)));
                double[] want = systems.numbers(order * systems.count);
                double[] b = systems.times(want, false, Transpose.NONE);
                Placed<Float64> flat = site.place(context, TYPE, ghosted, b);
                Systems.over(context, placed(site, context, systems, ghosted), false)
                        .solveInPlace(flat.operand());
                systems.assertClose(flat.read(), want);
                Placed<Float64> x = site.place(context, TYPE, ghosted, b);
                Systems.over(context, mixed, false).solveInPlace(x.operand());
                systems.assertClose(x.read(), want);
                if (site.target() != Target.GPU) {
                    assertArrayEquals(flat.read(), x.read());
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void widerBandsTakeGridsAndConstants(Site site, ElementType<T> type) {
        try (Context context = site.open()) {
            for (int axis = 0; axis < 2; axis++) {
                int[] shape = axis == 0 ? new int[] {14, 420} : new int[] {421, 14};
                Systems<T> systems = new Systems<>(type, 3, 14, shape[1 - axis]);
                List<Operand<T>> diagonals = new ArrayList<>(List.of(systems.constant(0, 11)));
                for (int k = 1; k < 7; k++) {
                    int[] shorter = shape.clone();
                    shorter[axis] = systems.insideLength(k);
                    diagonals.add(new Cells<>(type, shorter, 1, axis, systems.inside(k)).operand);
                }
                assertSolvesWithFactorsToo(systems, GeneralBand.of(context, 3, diagonals), false, shape, axis);
            }
        }
    }

    /** The source is chosen so that A x' = B x + c holds for a known x'. */
    @ParameterizedTest
    @MethodSource(Site.WITH_TYPES)
    <T extends Scalar> void productsAndStepsTakeGrids(Site site, ElementType<T> type) {
        int[] shape = {11, 29, 31};
        try (Context context = site.open()) {
            for (int axis = 0; axis < 3; axis++) {
                int order = shape[axis];
                int count = lines(shape, axis);
                boolean periodic = axis == 1;
                Systems<T> implicit = new Systems<>(type, 1, order, axis == 0 ? count : 1);
                Systems<T> explicit = new Systems<>(type, 2, order, count);
                List<Operand<T>> diagonals = new ArrayList<>(List.of(explicit.constant(0, order)));
                for (int k = 1; k < 5; k++) {
                    diagonals.add(new Cells<>(type, shape, k % 2, axis, explicit.diagonals[k]).operand);
                }
                BandedMatrix<T> b = Systems.over(context, diagonals, periodic);
                BandedMatrix<T> a = Systems.over(
                        context, placed(site, context, implicit, Layout.strided(order, implicit.count)), periodic);
                double[] before = explicit.numbers(order * count);
                double[] after = explicit.numbers(order * count);
                double[] product = explicit.times(before, periodic, Transpose.NONE);
                double[] source = implicit.times(after, periodic, Transpose.NONE);
                Arrays.setAll(source, at -> source[at] - product[at]);
                Cells<T> x = new Cells<>(type, shape, 1, axis, before);
                Cells<T> y = new Cells<>(type, shape, 2, axis, new double[before.length]);
                Cells<T> c = new Cells<>(type, shape, 0, axis, source);
                b.multiply(x.operand, y.operand);
                explicit.assertClose(y.read(), product);
                BandedStep<T> step = BandedStep.of(a, b).withSource(c.operand);
                step.apply(x.operand, y.operand);
                explicit.assertClose(y.read(), after);
                Placed<T> flat = site.place(context, type, Layout.interleaved(order, count), before);
                step.apply(x.operand, flat.operand());
                explicit.assertClose(flat.read(), after);
                x.assertUntouched();
                step.advance(x.operand, 1);
                explicit.assertClose(x.read(), after);
                c.assertUntouched();
            }
        }
    }

    /** Blocks of size 1 make a tridiagonal matrix. */
    @ParameterizedTest
    @MethodSource(Site.ALL)
    void blockSolversTakeGridsAsRightHandSides(Site site) {
        try (Context context = site.open()) {
            Systems<Float64> systems = new Systems<>(TYPE, 1, LARGE[1], lines(LARGE, 1));
            List<Operand<Float64>> blocks = IntStream.range(0, 3)
                    .mapToObj(k -> site.place(
                                    context,
                                    TYPE,
                                    Layout.matrix(1, systems.insideLength(k)).batched(systems.count, 40),
                                    systems.inside(k))
                            .operand())
                    .toList();
            BlockTridiagonal<Float64> matrix =
                    BlockTridiagonal.of(context, blocks.get(0), blocks.get(1), blocks.get(2));
            assertSolves(systems, matrix, false, Transpose.TRANSPOSE, LARGE, 1);
            try (BlockFactors<Float64> factors = matrix.factor()) {
                assertSolves(systems, factors, false, Transpose.NONE, LARGE, 1);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Site.ALL)
    void longLinesAndColumnsAreSolved(Site site) {
        int order = 20_000;
        double[][] u = new double[5][order];
        for (int k = 0; k < u.length; k++) {
            Arrays.fill(u[k], 2 * k);
            u[k][0] = 3 * k;
            u[k][order - 1] = 4 * k;
        }
        try (Context context = site.open()) {
            Tridiagonal<Float64> matrix = Tridiagonal.constant(context, order, -1, 5, -2);
            Grid<Float64> grid = Grid.of(u);
            matrix.solveInPlace(grid.boxAlongAxis(1, new int[] {0, 0}, new int[] {2, order}));
            matrix.solveInPlace(grid.buffer().slice(2L * order, 3L * order).as(Layout.matrix(order, 3)));
        }
        for (int k = 0; k < u.length; k++) {
            int want = k;
            assertThat(Arrays.stream(u[k]).allMatch(x -> Math.abs(x - want) < 1e-14))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @MethodSource(Site.ALL)
    void failuresAreLocatedAndSpoilOnlyTheirLines(Site site) {
        int order = LARGE[0];
        int bad = 1000;
        try (Context context = site.open()) {
            for (int count : new int[] {1, lines(LARGE, 0)}) {
                Systems<Float64> systems = new Systems<>(TYPE, 1, order, count);
                double[] want = systems.numbers(order * lines(LARGE, 0));
                double[] b = systems.times(want, false, Transpose.NONE);
                if (count == 1) {
                    b[bad * order + 3] = Double.POSITIVE_INFINITY;
                } else {
                    Arrays.stream(systems.diagonals).forEach(diagonal -> diagonal[bad * order + 3] = 0);
                }
                BandedMatrix<Float64> matrix =
                        Systems.over(context, placed(site, context, systems, Layout.strided(order, count)), false);
                BatchStatus status = context.newStatus(count);
                try (BandedFactors<Float64> factors = matrix.factor(status)) {
                    for (LinearSolver<Float64> solver : List.of(matrix, factors)) {
                        Cells<Float64> x = new Cells<>(TYPE, LARGE, 1, 0, b);
                        BreakdownException failure =
                                catchThrowableOfType(BreakdownException.class, () -> solver.solveInPlace(x.operand));
                        assertThat(count == 1 ? failure.line() : failure.member())
                                .isEqualTo(bad);
                        double[] got = x.read();
                        assertThat(Arrays.stream(got, bad * order, (bad + 1) * order))
                                .allMatch(v -> v.isNaN());
                        System.arraycopy(want, bad * order, got, bad * order, order);
                        systems.assertClose(got, want);
                        solver.solveInPlace(new Cells<>(TYPE, LARGE, 1, 0, b).operand, status);
                        assertThat(IntStream.range(0, count)
                                        .filter(k -> !status.outcome(k).isSuccess()))
                                .containsExactly(count == 1 ? 0 : bad);
                    }
                }
            }
        }
    }

    @Test
    void confinedCoefficientsKeepTheWorkOnTheCallingThread() {
        Systems<Float64> systems = new Systems<>(TYPE, 1, LARGE[2], 1);
        try (Context context = Context.cpu(3);
                Arena arena = Arena.ofConfined()) {
            List<Operand<Float64>> diagonals = new ArrayList<>();
            for (double[] diagonal : systems.diagonals) {
                Buffer<Float64> buffer = Buffer.wrap(TYPE, arena.allocate(8L * diagonal.length, 8));
                buffer.copyFrom(Buffer.wrap(diagonal));
                diagonals.add(buffer.as(Layout.vector(diagonal.length)));
            }
            assertSolves(systems, Systems.over(context, diagonals, false), false, Transpose.NONE, LARGE, 2);
        }
    }

    @Test
    void aMatrixOverPlainArraysTakesAGrid() {
        Systems<Float64> systems = new Systems<>(TYPE, 1, LARGE[0], 1);
        Tridiagonal<Float64> matrix = Tridiagonal.of(systems.inside(0), systems.inside(1), systems.inside(2));
        assertSolvesWithFactorsToo(systems, matrix, false, LARGE, 0);
    }

    @Test
    void gridsLeaveNothingOnADevice() {
        SimulatedDevice device = new SimulatedDevice();
        int[] shape = {4, 5};
        Systems<Float64> systems = new Systems<>(TYPE, 1, 4, 5);
        try (Context context = device.context()) {
            List<Operand<Float64>> diagonals = Arrays.stream(systems.diagonals)
                    .map(diagonal -> new Cells<>(TYPE, shape, 1, 0, diagonal).operand)
                    .toList();
            assertSolvesWithFactorsToo(systems, Systems.over(context, diagonals, false), false, shape, 0);
            assertThat(device.liveAllocations()).isZero();
        }
    }
}
