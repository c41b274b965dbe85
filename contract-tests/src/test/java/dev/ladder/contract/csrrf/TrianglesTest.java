package dev.ladder.contract.csrrf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.CsrMatrix;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TrianglesTest {
    private final Random random = new Random(1);

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void smallSizes(Target target, ElementType<T> type) {
        List<Target> targets = List.of(target);
        List<ElementType<? extends Scalar>> types = List.of(type);
        for (int n : new int[] {20, 50}) {
            checkSum(targets, types, n, new int[][] {{n, 0}, {60, 30}, {100, 120}, {140, 80}});
            checkSplit(targets, types, n, 0, 60, 100, 140);
        }
        checkSplit(targets, types, 0, 0);
        checkSplit(targets, types, 1, 0, 1);
    }

    /** Drawing the patterns takes longer than the calls, so all targets share them. */
    @Test
    void largeSizes() {
        List<Target> targets = Target.all().toList();
        List<ElementType<? extends Scalar>> types = List.of(ElementType.FLOAT32, ElementType.FLOAT64);
        int[][] entries = {{300, 1000}, {5000, 350}, {1700, 1700}, {10_000, 50_000}, {2_000_000, 100_000}};
        for (int n : new int[] {100, 250, 5000, 7000}) {
            checkSum(targets, types, n, entries);
        }
        for (int n : new int[] {100, 250, 3000, 8000}) {
            checkSplit(targets, types, n, 300, 500, 700_000, 2_000_000);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void anEmptySumIsNotRead(Target target, ElementType<T> type) {
        Rows identity = Rows.of(new double[][] {{1, 0}, {0, 1}});
        Rows empty = Rows.of(new double[2][2]);
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> sum = shop.matrix(empty.blank());
            CsrMatrix.sum(shop.context, shop.matrix(identity.blank()), shop.matrix(empty.blank()), sum);
            shop.assertHolds(empty, sum);

            CsrMatrix<T> lower = shop.matrix(identity.blank());
            CsrMatrix<T> upper = shop.matrix(empty.blank());
            CsrMatrix.split(shop.context, shop.matrix(empty.blank()), lower, upper);
            shop.assertHolds(identity, lower);
            shop.assertHolds(empty, upper);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void misuseWritesNothing(Target target, ElementType<T> type) {
        Rows lower = Rows.of(new double[][] {{1, 0}, {2, 1}});
        Rows upper = Rows.of(new double[][] {{3, 4}, {0, 5}});
        Rows blank = Rows.full(2).blank();
        try (Workshop<T> shop = new Workshop<>(target, type)) {
            CsrMatrix<T> sum = shop.matrix(blank);
            CsrMatrix<T> u = shop.matrix(upper);
            CsrMatrix<T> hollow = shop.matrix(new Rows(new int[] {0, 0, 2}, new int[] {0, 1}, 2, 1));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CsrMatrix.sum(shop.context, hollow, shop.matrix(Rows.full(2)), sum))
                    .withMessageContaining("row 0 is empty");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CsrMatrix.sum(shop.context, shop.matrix(lower.blank()), u, sum))
                    .withMessageContaining("lower's row pointers");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CsrMatrix.sum(shop.context, hollow, u, sum))
                    .withMessageContaining("must have 3");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CsrMatrix.split(shop.context, shop.matrix(Rows.full(2)), u, sum))
                    .withMessageContaining("upper has room for 4");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CsrMatrix.split(shop.context, shop.matrix(Rows.full(2)), u, u))
                    .withMessageContaining("overlaps");
            shop.assertHolds(blank, sum);
            shop.assertHolds(upper, u);
        }
    }

    private void checkSum(List<Target> targets, List<ElementType<? extends Scalar>> types, int n, int[][] entries) {
        for (int[] pair : entries) {
            if (pair[0] < n) {
                continue;
            }
            BitSet below = cells(n, Math.min(pair[0], n * (n + 1) / 2) - n, cell -> cell % n < cell / n);
            BitSet rest = cells(n, Math.min(pair[1], n * (n + 1) / 2), cell -> cell % n >= cell / n);
            Parts parts = new Parts(types.getFirst(), n, below, rest);
            targets.forEach(target -> types.forEach(type -> parts.checkSum(target, type)));
        }
    }

    private void checkSplit(List<Target> targets, List<ElementType<? extends Scalar>> types, int n, int... entries) {
        for (int count : entries) {
            BitSet rest = cells(n, Math.min(count, n * n), cell -> true);
            BitSet below = new BitSet();
            rest.stream().filter(cell -> cell % n < cell / n).forEach(below::set);
            rest.andNot(below);
            Parts parts = new Parts(types.getFirst(), n, below, rest);
            targets.forEach(target -> types.forEach(type -> parts.checkSplit(target, type)));
        }
    }

    /** Draws distinct cells of an n x n matrix, numbered row after row. */
    private BitSet cells(int n, int count, IntPredicate allowed) {
        BitSet cells = new BitSet();
        for (int drawn = 0; drawn < count; ) {
            int cell = random.nextInt(n * n);
            if (allowed.test(cell) && !cells.get(cell)) {
                cells.set(cell);
                drawn++;
            }
        }
        return cells;
    }

    /** L, U and their sum, each made from its set of cells. A value depends only on its cell. */
    private static final class Parts {
        private final Rows lower;
        private final Rows upper;
        private final Rows sum;

        Parts(ElementType<?> type, int n, BitSet below, BitSet rest) {
            BitSet withDiagonal = (BitSet) below.clone();
            IntStream.range(0, n).forEach(i -> withDiagonal.set(i * n + i));
            BitSet all = (BitSet) below.clone();
            all.or(rest);
            lower = rows(type, n, withDiagonal, cell -> cell % n == cell / n);
            upper = rows(type, n, rest, cell -> false);
            sum = rows(type, n, all, cell -> false);
        }

        private static Rows rows(ElementType<?> type, int n, BitSet set, IntPredicate isOne) {
            int[] cells = set.stream().toArray();
            int[] pointers = new int[n + 1];
            double[] values = new double[cells.length * type.parts()];
            for (int k = 0; k < values.length; k++) {
                int cell = cells[k / type.parts()];
                int part = k % type.parts();
                values[k] = isOne.test(cell) ? 1 - part : 2 + part + cell % 9973;
            }
            IntStream.of(cells).forEach(cell -> pointers[cell / n + 1]++);
            IntStream.range(0, n).forEach(i -> pointers[i + 1] += pointers[i]);
            return new Rows(pointers, IntStream.of(cells).map(cell -> cell % n).toArray(), values);
        }

        <T extends Scalar> void checkSum(Target target, ElementType<T> type) {
            try (Workshop<T> shop = new Workshop<>(target, type)) {
                CsrMatrix<T> l = shop.matrix(lower);
                CsrMatrix<T> u = shop.matrix(upper);
                CsrMatrix<T> t = shop.matrix(sum.blank());
                CsrMatrix.sum(shop.context, l, u, t);
                assertHeld(shop, l, u, t);
            }
        }

        <T extends Scalar> void checkSplit(Target target, ElementType<T> type) {
            try (Workshop<T> shop = new Workshop<>(target, type)) {
                CsrMatrix<T> l = shop.matrix(lower.blank());
                CsrMatrix<T> u = shop.matrix(upper.blank());
                CsrMatrix<T> t = shop.matrix(sum);
                assertThat(t.entriesBelowDiagonal()).isEqualTo(lower.columns.length - lower.order());
                CsrMatrix.split(shop.context, t, l, u);
                assertHeld(shop, l, u, t);
            }
        }

        private <T extends Scalar> void assertHeld(Workshop<T> shop, CsrMatrix<T> l, CsrMatrix<T> u, CsrMatrix<T> t) {
            shop.assertHolds(lower, l);
            shop.assertHolds(upper, u);
            shop.assertHolds(sum, t);
        }
    }
}
