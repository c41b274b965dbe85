package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.block.BlockThomas;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The sizes with which rocSOLVER tests geblttrf_npvt and geblttrs_npvt, and the format of the factors. */
class BlockThomasTest {
    private record Row(int size, int blocks, int columns, List<Integer> lds, boolean singular) {}

    private static final List<Row> TABLE = List.of(
            new Row(1, 1, 1, List.of(1, 1, 1, 1), false),
            new Row(32, 1, 10, List.of(32, 32, 32, 32), false),
            new Row(16, 2, 10, List.of(20, 16, 16, 16), true),
            new Row(10, 7, 20, List.of(10, 20, 10, 10), false),
            new Row(10, 10, 20, List.of(10, 10, 20, 20), true),
            new Row(32, 6, 10, List.of(32, 32, 32, 32), false),
            new Row(50, 10, 10, List.of(60, 50, 50, 50), true),
            new Row(32, 10, 20, List.of(32, 40, 32, 40), false),
            new Row(32, 20, 20, List.of(32, 32, 40, 32), false));

    private enum Form {
        SINGLE,
        POINTERS,
        STRIDED,
        INTERLEAVED
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void table(Target target, ElementType<T> type) {
        Random random = new Random(1);
        try (Rig rig = new Rig(target)) {
            for (int i = 0; i < TABLE.size(); i++) {
                Row row = TABLE.get(i);
                // Each large row meets each form in one of the four types.
                Form inTurn = Form.values()[(i + Target.TYPES.indexOf(type)) % 4];
                for (Form form : row.size * row.blocks <= 100 ? List.of(Form.values()) : List.of(inTurn)) {
                    Batch<T> batch =
                            new Batch<>(type, row.size, row.blocks, form == Form.SINGLE ? 1 : 3).integers(random);
                    factorAndSolve(rig, form, row, batch, random);
                    if (row.singular) {
                        reportsFirstZeroColumn(rig, form, row, batch);
                    }
                }
            }
        }
    }

    private static <T extends Scalar> Placed<T> place(Rig rig, Form form, Batch<T> batch, int ld, double[] packed) {
        int columns = packed.length / (batch.size * batch.count * batch.type.parts());
        Layout member = Layout.matrix(batch.size, columns).withLeadingDimension(ld);
        if (form == Form.POINTERS) {
            return Placed.inBuffers(rig.target(), rig.context(), batch.type, member, batch.count, packed);
        }
        Layout layout = form == Form.INTERLEAVED
                ? member.withIncrement(3).withLeadingDimension(3L * ld).batched(3, 1)
                : member.batched(batch.count, (long) ld * columns);
        return Placed.of(rig.target(), rig.context(), batch.type, layout, packed);
    }

    private static <T extends Scalar> void factorAndSolve(Rig rig, Form form, Row row, Batch<T> batch, Random random) {
        int parts = batch.type.parts();
        List<Dense> matrices =
                IntStream.range(0, batch.count).mapToObj(batch::dense).toList();
        double[] solution = random.ints((long) batch.order * row.columns * batch.count * parts, 1, 11)
                .asDoubleStream()
                .toArray();
        double[] b = IntStream.range(0, batch.count)
                .mapToObj(member -> matrices.get(member).times(batch.sides(solution, row.columns, member)))
                .flatMapToDouble(sides -> Arrays.stream(sides.packed(parts)))
                .toArray();
        Placed<T> lower = place(rig, form, batch, row.lds.get(0), batch.lower);
        Placed<T> diagonal = place(rig, form, batch, row.lds.get(1), batch.diagonal);
        Placed<T> upper = place(rig, form, batch, row.lds.get(2), batch.upper);
        Placed<T> x = place(rig, form, batch, row.lds.get(3), Rig.reorder(batch, row.columns, b, true));
        BatchStatus status = rig.context().newStatus(batch.count);

        BlockThomas.factorInPlace(rig.context(), lower.operand(), diagonal.operand(), upper.operand(), status);
        assertThat(status.codes().toIntArray()).containsOnly(0);
        double[] lu = diagonal.read();
        double[] f = upper.read();
        BlockThomas.solveInPlace(
                rig.context(), lower.operand(), diagonal.operand(), upper.operand(), x.operand(), status);

        assertThat(status.codes().toIntArray()).containsOnly(0);
        lower.assertUntouched();
        assertThat(Arrays.equals(diagonal.read(), lu) && Arrays.equals(upper.read(), f))
                .isTrue();
        double[] solved = Rig.reorder(batch, row.columns, x.read(), false);
        double tolerance = Math.max(batch.size, 8) * batch.type.epsilon();
        for (int member = 0; member < batch.count; member++) {
            assertThat(rebuildingError(batch, member, lu, f))
                    .as("%s %s", form, row)
                    .isLessThanOrEqualTo(batch.size * batch.type.epsilon());
            assertThat(Numbers.relativeError(
                            batch.sides(solved, row.columns, member).packed(parts),
                            batch.sides(solution, row.columns, member).packed(parts)))
                    .as("%s %s", form, row)
                    .isLessThanOrEqualTo(tolerance);
        }
    }

    /** Returns the worst error in a block row of L U, which is [A, E] times [[F, 0], [I, F]] beside A itself. */
    private static double rebuildingError(Batch<?> batch, int member, double[] lu, double[] f) {
        int size = batch.size;
        double worst = 0;
        for (int k = 0; k < batch.blocks; k++) {
            int beside = member * (batch.blocks - 1) + k;
            Dense both = batch.block(lu, member * batch.blocks + k);
            Dense left = new Dense(size, 2 * size);
            Dense right = new Dense(2 * size, 2 * size);
            Dense original = new Dense(size, 2 * size);
            left.put(0, size, both.lower().times(both.upper()));
            right.put(size, 0, new Dense(size, size).lower());
            original.put(0, 0, batch.block(batch.diagonal, member * batch.blocks + k));
            if (k > 0) {
                left.put(0, 0, batch.block(batch.lower, beside - 1));
                right.put(0, 0, batch.block(f, beside - 1));
            }
            if (k < batch.blocks - 1) {
                right.put(size, size, batch.block(f, beside));
                original.put(0, size, batch.block(batch.upper, beside));
            }
            worst = Math.max(worst, Numbers.relativeError(left.times(right).packed(2), original.packed(2)));
        }
        return worst;
    }

    private static <T extends Scalar> void reportsFirstZeroColumn(Rig rig, Form form, Row row, Batch<T> batch) {
        int n = batch.order;
        int[] expected = new int[batch.count];
        for (int member : new int[] {batch.count / 4, batch.count / 2, batch.count - 1}) {
            int[] columns = {(n / 4 + member) % n, (n / 2 + member) % n, (n - 1 + member) % n};
            Arrays.stream(columns).forEach(column -> batch.zeroColumn(member, column));
            expected[member] = 1 + Arrays.stream(columns).min().orElseThrow();
        }
        BatchStatus status = rig.context().newStatus(batch.count);
        BlockThomas.factorInPlace(
                rig.context(),
                place(rig, form, batch, row.lds.get(0), batch.lower).operand(),
                place(rig, form, batch, row.lds.get(1), batch.diagonal).operand(),
                place(rig, form, batch, row.lds.get(2), batch.upper).operand(),
                status);
        assertThat(status.codes().toIntArray()).isEqualTo(expected);
    }

    /** By hand: E0 = [[2, 1], [4, 5]], F0 = [[1, 2], [3, 4]], A0 = [[1, 0], [2, 1]] and E1 = [[4, 2], [2, 3]]. */
    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void storesAndAcceptsTheDocumentedFactors(Target target, ElementType<T> type) {
        double[] lu = {2, 2, 1, 3, 4, 0.5, 2, 2};
        double[] f = {1, 3, 2, 4};
        try (Rig rig = new Rig(target)) {
            BatchStatus status = rig.context().newStatus(1);
            Placed<T> lower = rig.place(type, 2, 2, 1, new double[] {1, 2, 0, 1});
            Placed<T> diagonal = rig.place(type, 2, 4, 1, new double[] {2, 4, 1, 5, 5, 7, 4, 11});
            Placed<T> upper = rig.place(type, 2, 2, 1, new double[] {5, 19, 8, 28});
            BlockThomas.factorInPlace(rig.context(), lower.operand(), diagonal.operand(), upper.operand(), status);
            assertThat(diagonal.read()).containsExactly(lu);
            assertThat(upper.read()).containsExactly(f);

            Placed<T> x = rig.place(type, 2, 2, 1, new double[] {51, 183, 32, 69});
            BlockThomas.solveInPlace(
                    rig.context(),
                    lower.operand(),
                    rig.place(type, 2, 4, 1, lu).operand(),
                    rig.place(type, 2, 2, 1, f).operand(),
                    x.operand(),
                    status);
            assertThat(x.read()).containsExactly(1, 2, 3, 4);
        }
    }
}
