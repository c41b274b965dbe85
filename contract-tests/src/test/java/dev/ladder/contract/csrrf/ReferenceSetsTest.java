package dev.ladder.contract.csrrf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.SharedData;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.sparse.CsrFactors;
import dev.ladder.sparse.CsrMatrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** rocSOLVER's 24 reference sets (AMD, BSD 2-clause). */
class ReferenceSetsTest {
    private static final int MOST_EPSILONS = 16;
    /** The order, the leading dimension of B, and the three numbers of entries. */
    private static final int[][] SIZES = {
        {20, 20, 60, 100, 140}, {50, 60, 60, 100, 140}, {100, 110, 300, 500, 700}, {250, 250, 300, 500, 700}
    };

    private record ReferenceSet(Path folder, int leadingDimension) {}

    private static List<ReferenceSet> sets(String prefix) {
        return Arrays.stream(SIZES)
                .flatMap(size -> Arrays.stream(size, 2, size.length)
                        .mapToObj(entries -> SharedData.path("csrrf/" + prefix + "_" + size[0] + "_" + entries))
                        .map(folder -> new ReferenceSet(folder, size[1])))
                .toList();
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void lu(Target target, ElementType<T> type) throws IOException {
        for (ReferenceSet set : sets("mat")) {
            Path folder = set.folder;
            try (Workshop<T> shop = new Workshop<>(target, type)) {
                CsrMatrix<T> t = shop.matrix(rows(folder, "T").blank());
                CsrMatrix.sum(shop.context, shop.matrix(rows(folder, "L")), shop.matrix(rows(folder, "U")), t);
                shop.assertHolds(rows(folder, "T"), t);
                CsrFactors<T> factors =
                        CsrFactors.lu(shop.context, t, shop.ints(ints(folder, "P")), shop.ints(ints(folder, "Q")));
                check(shop, folder, factors, t, set.leadingDimension);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    <T extends Scalar> void cholesky(Target target, ElementType<T> type) throws IOException {
        for (ReferenceSet set : sets("posmat")) {
            try (Workshop<T> shop = new Workshop<>(target, type)) {
                CsrMatrix<T> t = shop.matrix(rows(set.folder, "T"));
                CsrFactors<T> factors = CsrFactors.cholesky(shop.context, t, shop.ints(ints(set.folder, "Q")));
                check(shop, set.folder, factors, t, set.leadingDimension);
            }
        }
    }

    /** Solves with the given factors, then computes them again over NaN, and solves with those. */
    private static <T extends Scalar> void check(
            Workshop<T> shop, Path folder, CsrFactors<T> factors, CsrMatrix<T> t, int leadingDimension)
            throws IOException {
        checkSolves(shop, folder, factors, t.order(), leadingDimension);
        Rows expected = rows(folder, "T");
        t.values().copyFrom(Numbers.wrap(shop.type, expected.poisoned().values));
        CsrMatrix<T> a = shop.matrix(rows(folder, "A"));
        factors.refactor(a);
        assertThat(Numbers.relativeError(Numbers.read(t.values()), expected.values))
                .as("factors of %s", folder)
                .isLessThanOrEqualTo(MOST_EPSILONS * shop.type.epsilon());
        assertThat(factors.droppedEntries()).isZero();
        assertThat(factors.droppedFill()).isZero();
        shop.assertHolds(rows(folder, "A"), a);
        checkSolves(shop, folder, factors, t.order(), leadingDimension);
    }

    private static <T extends Scalar> void checkSolves(
            Workshop<T> shop, Path folder, CsrFactors<T> factors, int n, int leadingDimension) throws IOException {
        for (int columns : new int[] {1, 10, 30}) {
            Layout layout = Layout.matrix(n, columns).withLeadingDimension(leadingDimension);
            double[] got = shop.solve(factors, layout, byColumns(doubles(folder, "B_" + columns), n));
            double[] want = byColumns(doubles(folder, "X_" + columns), n);
            double[] error = IntStream.range(0, want.length)
                    .mapToDouble(k -> got[k] - want[k])
                    .toArray();
            assertThat(largestRowSum(error, n) / largestRowSum(want, n))
                    .as("%d solutions of %s", columns, folder)
                    .isNotNaN()
                    .isLessThanOrEqualTo(MOST_EPSILONS * shop.type.epsilon());
        }
    }

    private static double largestRowSum(double[] matrix, int n) {
        double[] sums = new double[n];
        IntStream.range(0, matrix.length).forEach(k -> sums[k % n] += Math.abs(matrix[k]));
        return Arrays.stream(sums).max().orElseThrow();
    }

    private static double[] byColumns(double[] byRows, int n) {
        return IntStream.range(0, byRows.length)
                .mapToDouble(k -> byRows[k % n * (byRows.length / n) + k / n])
                .toArray();
    }

    private static Rows rows(Path folder, String name) throws IOException {
        return new Rows(ints(folder, "ptr" + name), ints(folder, "ind" + name), doubles(folder, "val" + name));
    }

    private static int[] ints(Path folder, String file) throws IOException {
        return Arrays.stream(doubles(folder, file))
                .mapToInt(number -> (int) number)
                .toArray();
    }

    private static double[] doubles(Path folder, String file) throws IOException {
        return Arrays.stream(Files.readString(folder.resolve(file)).trim().split("\\s+"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
