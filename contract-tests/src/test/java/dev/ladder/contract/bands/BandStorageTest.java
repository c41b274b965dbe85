package dev.ladder.contract.bands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.banded.GeneralBand;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Long bands in LAPACK's storage, which the CPU copies by columns, against the same as diagonals and by their residuals. */
class BandStorageTest {
    private final Random random = new Random(31);

    /** All that lies outside the matrices is NaN, and the storage ends with the last member. */
    private record Shape(int order, int below, int above, int unused, int padding, int count) {
        int rows() {
            return unused + below + above + 1;
        }

        int place(int member, int i, int j) {
            return (member * order + j) * (rows() + padding) + unused + above + i - j;
        }

        boolean holds(int i, int j) {
            return Math.min(i, j) >= 0 && Math.max(i, j) < order && i - j <= below && j - i <= above;
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void storageGivesTheBitsOfDiagonals(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (Shape shape : List.of(
                    new Shape(131, 3, 2, 3, 1, 19),
                    new Shape(262, 1, 9, 0, 0, 10),
                    new Shape(149, 21, 19, 21, 0, 1),
                    new Shape(140, 0, 5, 0, 2, 17),
                    new Shape(263, 35, 0, 0, 0, 1))) {
                check(target, context, type, shape);
            }
        }
    }

    private <T extends Scalar> void check(Target target, Context context, ElementType<T> type, Shape shape) {
        int parts = type.parts();
        int order = shape.order;
        int leading = shape.rows() + shape.padding;
        double[] entries = new double[(leading * order * shape.count - shape.padding) * parts];
        Arrays.fill(entries, Double.NaN);
        for (int k = 0; k < order * shape.count; k++) {
            int j = k % order;
            for (int i = j - shape.above; i <= j + shape.below; i++) {
                if (shape.holds(i, j)) {
                    double[] entry = i == j ? new double[] {4 * shape.rows(), 0} : Numbers.random(random, type, 1);
                    System.arraycopy(entry, 0, entries, shape.place(k / order, i, j) * parts, parts);
                }
            }
        }
        Layout layout = Layout.matrix(shape.rows(), order)
                .withLeadingDimension(leading)
                .batched(shape.count, (long) leading * order);
        GeneralBand<T> stored = GeneralBand.ofLapack(
                context,
                shape.below,
                shape.above,
                target.buffer(context, type, entries).as(layout));
        List<Operand<T>> diagonals = IntStream.rangeClosed(-shape.below, shape.above)
                .mapToObj(offset -> target.buffer(context, type, diagonal(entries, shape, offset, parts))
                        .as(Layout.strided(order - Math.abs(offset), shape.count)))
                .toList();
        GeneralBand<T> apart = GeneralBand.of(context, shape.below, diagonals);
        double[] b = Numbers.random(random, type, order * shape.count);
        double[] x = solve(target, context, stored, b);
        assertThat(Numbers.relativeError(times(entries, shape, x, parts), b)).isLessThan(20 * type.epsilon());
        assertThat(x).isEqualTo(solve(target, context, apart, b));
        assertThat(solve(target, context, stored.transposed(), b))
                .isEqualTo(solve(target, context, apart.transposed(), b));
        if (shape.below == 0 || shape.above == 0) {
            assertThat(solve(target, context, stored.positiveDefinite(), b))
                    .isEqualTo(solve(target, context, apart.positiveDefinite(), b));
        }
    }

    private static double[] diagonal(double[] entries, Shape shape, int offset, int parts) {
        int length = shape.order - Math.abs(offset);
        return IntStream.range(0, length * shape.count * parts)
                .mapToDouble(k -> {
                    int i = k / parts % length + Math.max(-offset, 0);
                    return entries[shape.place(k / parts / length, i, i + offset) * parts + k % parts];
                })
                .toArray();
    }

    private static double[] times(double[] entries, Shape shape, double[] x, int parts) {
        double[] y = new double[x.length];
        for (int k = 0; k < x.length / parts; k++) {
            int i = k % shape.order;
            for (int j = Math.max(i - shape.below, 0); shape.holds(i, j); j++) {
                int a = shape.place(k / shape.order, i, j) * parts;
                int v = (k + j - i) * parts;
                y[k * parts] += entries[a] * x[v];
                if (parts == 2) {
                    y[2 * k] -= entries[a + 1] * x[v + 1];
                    y[2 * k + 1] += entries[a] * x[v + 1] + entries[a + 1] * x[v];
                }
            }
        }
        return y;
    }

    private static <T extends Scalar> double[] solve(Target target, Context context, GeneralBand<T> a, double[] b) {
        try (Buffer<T> x = target.buffer(context, a.type(), b.clone())) {
            a.solveInPlace(x);
            return Numbers.read(x);
        }
    }
}
