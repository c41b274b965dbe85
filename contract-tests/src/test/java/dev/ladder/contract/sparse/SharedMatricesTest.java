package dev.ladder.contract.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.SharedData;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import dev.ladder.io.MatrixMarket;
import dev.ladder.sparse.Pivots;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every public matrix and sequence, with the default options. */
class SharedMatricesTest {
    private static final List<String> REAL = List.of(
            "oscil_dcop_01",
            "fpga_dcop_01",
            "circuit204",
            "add20",
            "add32",
            "circuit_1",
            "qh1484",
            "west0479",
            "west2021",
            "wang4",
            "jac_activsg25k_flat",
            "e05r:3",
            "microgrid1000:2",
            "kkt_activsg200:2",
            "jac_1354pegase:4",
            "jac_9241pegase:3");
    private static final List<String> DEFINITE =
            List.of("494_bus", "1138_bus", "nos5", "bcsstk16", "bcsstk24", "luxembourg_laplacian");

    /** The CPU's targets differ only in ways that smaller tests cover. */
    private static Stream<Arguments> onTargets(List<String> names) {
        return Target.all()
                .filter(target -> target == Target.VECTOR || target == Target.GPU)
                .flatMap(target -> names.stream().map(name -> Arguments.of(target, name)));
    }

    static Stream<Arguments> real() {
        return onTargets(REAL);
    }

    static Stream<Arguments> definite() {
        return onTargets(DEFINITE);
    }

    static Stream<Arguments> complex() {
        return onTargets(List.of("young1c", "mhd1280b", "ybus_activsg25k"));
    }

    @ParameterizedTest
    @MethodSource("real")
    void realSequencesSolve(Target target, String name) throws IOException {
        solveSequence(target, name, ElementType.FLOAT64);
    }

    @ParameterizedTest
    @MethodSource("complex")
    void complexMatricesSolve(Target target, String name) throws IOException {
        solveSequence(target, name, ElementType.COMPLEX128);
        if (name.equals("mhd1280b")) {
            solveByCholesky(target, read(name, ElementType.COMPLEX128));
        }
    }

    @ParameterizedTest
    @MethodSource("definite")
    void definiteMatricesSolveBothWays(Target target, String name) throws IOException {
        solveSequence(target, name, ElementType.FLOAT64);
        solveByCholesky(target, read(name, ElementType.FLOAT64));
    }

    private static <T extends Scalar> void solveSequence(Target target, String name, ElementType<T> type)
            throws IOException {
        int colon = name.indexOf(':');
        List<Triplets<T>> steps = new ArrayList<>();
        for (int step = 1; step <= (colon < 0 ? 1 : Integer.parseInt(name.substring(colon + 1))); step++) {
            steps.add(read(colon < 0 ? name : name.substring(0, colon) + "_" + step, type));
        }
        try (Context context = target.open();
                SparseLu<T> lu = SparseLu.factor(context, steps.getFirst().matrix())) {
            assertThat(lu.refactor(steps.getFirst().matrix())).isEqualTo(Pivots.KEPT);
            for (Triplets<T> step : steps) {
                lu.refactor(step.matrix());
                assertSolves(target, context, lu, step);
            }
        }
    }

    private static <T extends Scalar> void solveByCholesky(Target target, Triplets<T> matrix) {
        try (Context context = target.open();
                SparseCholesky<T> cholesky = SparseCholesky.factor(context, matrix.matrix())) {
            assertSolves(target, context, cholesky, matrix);
        }
    }

    private static <T extends Scalar> void assertSolves(
            Target target, Context context, SparseFactorization<T> factors, Triplets<T> matrix) {
        matrix.assertSolves(target, context, factors);
        double[] ones = new double[matrix.order()];
        Arrays.fill(ones, 1);
        for (Transpose transpose : Transpose.values()) {
            double[] b = matrix.times(Triplets.real(matrix.type(), ones), transpose);
            matrix.assertSolves(target, context, factors, b, transpose);
        }
    }

    private static <T extends Scalar> Triplets<T> read(String name, ElementType<T> type) throws IOException {
        return Triplets.of(MatrixMarket.readSparse(SharedData.path("matrices/" + name + ".mtx.gz"), type));
    }
}
