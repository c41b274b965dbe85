package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ladder.BreakdownException;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ludovic.netlib.lapack.JavaLAPACK;
import dev.ludovic.netlib.lapack.LAPACK;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.netlib.util.intW;

/** The calls that need no context, against LAPACK. */
class PlainArraysTest {
    private static final LAPACK REFERENCE = JavaLAPACK.getInstance();
    private static final ElementType<Float64> TYPE = ElementType.FLOAT64;
    private static final int[] ORDERS = {1, 2, 3, 4, 16, 71, 4096, 4097, 20_000};

    private final Random random = new Random(10);

    private static float[] single(double[] numbers) {
        return Numbers.wrap(ElementType.FLOAT32, numbers).toFloatArray();
    }

    /** Returns the diagonals without their entries outside the matrix. */
    private static double[][] trimmed(Problem<?> problem) {
        return Arrays.stream(problem.diagonals())
                .map(diagonal -> Arrays.stream(diagonal)
                        .filter(entry -> !Double.isNaN(entry))
                        .toArray())
                .toArray(double[][]::new);
    }

    private static BandedMatrix<Float64> matrix(double[][] d) {
        return d.length == 3 ? Tridiagonal.of(d[0], d[1], d[2]) : Pentadiagonal.of(d[0], d[1], d[2], d[3], d[4]);
    }

    private static BandedMatrix<Float32> singleMatrix(double[][] d) {
        return d.length == 3
                ? Tridiagonal.of(single(d[0]), single(d[1]), single(d[2]))
                : Pentadiagonal.of(single(d[0]), single(d[1]), single(d[2]), single(d[3]), single(d[4]));
    }

    /** Solves in place by dgtsv or dgbsv, and returns their info. */
    private static int lapack(Problem<?> problem, double[] x) {
        int order = problem.order();
        intW info = new intW(0);
        if (problem.form() == Problem.Form.TRIDIAGONAL) {
            double[][] d = trimmed(problem);
            REFERENCE.dgtsv(order, 1, Arrays.copyOf(d[0], order), d[1], Arrays.copyOf(d[2], order), x, order, info);
            return info.val;
        }
        double[] band = new double[7 * order];
        for (int row = 0; row < order; row++) {
            for (int column = Math.max(row - 2, 0); column <= Math.min(row + 2, order - 1); column++) {
                band[7 * column + 4 + row - column] = problem.part(0, row, column - row, 0);
            }
        }
        REFERENCE.dgbsv(order, 2, 2, 1, band, 7, new int[order], x, order, info);
        return info.val;
    }

    @Test
    void solutionsMatchLapack() {
        for (Problem.Form form : List.of(Problem.Form.TRIDIAGONAL, Problem.Form.PENTADIAGONAL)) {
            for (int order : ORDERS) {
                Problem<Float64> problem = order % 2 == 0
                        ? Problem.dominant(TYPE, form, order, 1, random)
                        : Problem.mixed(TYPE, form, order, 1, random);
                double[] b = Numbers.random(random, TYPE, order);
                double[] expected = b.clone();
                double[] ofTranspose = b.clone();
                assertThat(lapack(problem, expected) + lapack(problem.transposed(), ofTranspose))
                        .isZero();
                for (double[][] diagonals : List.of(problem.diagonals(), trimmed(problem))) {
                    double[][] inputs = Stream.concat(Arrays.stream(diagonals), Stream.of(b))
                            .toArray(double[][]::new);
                    int before = Arrays.deepHashCode(inputs);
                    BandedMatrix<Float64> matrix = matrix(diagonals);
                    double[] inPlace = b.clone();
                    matrix.solveInPlace(inPlace);
                    try (BandedFactors<Float64> factors = matrix.factor()) {
                        for (double[] x : List.of(matrix.solve(b), inPlace, factors.solve(b))) {
                            assertThat(Numbers.relativeError(x, expected)).isLessThan(1e-15);
                        }
                    }
                    assertThat(Numbers.relativeError(matrix.transposed().solve(b), ofTranspose))
                            .isLessThan(1e-15);
                    double[] rough =
                            Numbers.read(Buffer.wrap(singleMatrix(diagonals).solve(single(b))));
                    assertThat(Numbers.relativeError(rough, expected)).isLessThan(1e-6);
                    assertThat(Arrays.deepHashCode(inputs)).isEqualTo(before);
                }
            }
        }
    }

    /** With entries of 0 and +-1 in a tridiagonal matrix this small, singularity is common and arithmetic is exact. */
    @Test
    void zeroPivotsMatchLapack() {
        int singular = 0;
        for (int trial = 0; trial < 400; trial++) {
            Problem.Form form = trial % 2 == 0 ? Problem.Form.TRIDIAGONAL : Problem.Form.PENTADIAGONAL;
            Problem<Float64> problem = Problem.of(TYPE, form, 4, 1, (_, _, _, _) -> random.nextInt(3) - 1);
            double[] b = {1, 2, 3, 4};
            BreakdownException thrown = catchThrowableOfType(
                    BreakdownException.class, () -> matrix(problem.diagonals()).solve(b));
            assertThat(thrown == null ? 0 : thrown.index() + 1).isEqualTo(lapack(problem, b));
            singular += thrown == null ? 0 : 1;
        }
        assertThat(singular).isBetween(50, 350);
    }

    @Test
    void shortcutRoundsAsStoredFactorsDo() {
        Problem<Float64> problem = Problem.dominant(TYPE, Problem.Form.TRIDIAGONAL, 16, 1, random);
        double[] b = Numbers.random(random, TYPE, 16);
        BandedMatrix<Float64> matrix = matrix(problem.diagonals());
        BandedMatrix<Float32> rough = singleMatrix(trimmed(problem));
        try (BandedFactors<Float64> factors = matrix.factor();
                BandedFactors<Float32> roughFactors = rough.factor()) {
            assertThat(matrix.solve(b)).isEqualTo(factors.solve(b));
            assertThat(rough.solve(single(b))).isEqualTo(roughFactors.solve(single(b)));
        }
    }

    @Test
    void eachCallReadsTheArraysAfresh() {
        double[] diagonal = {2, 2};
        Tridiagonal<Float64> matrix = Tridiagonal.of(new double[1], diagonal, new double[1]);
        assertThat(matrix.solve(new double[] {4, 4})).containsExactly(2, 2);
        diagonal[1] = 4;
        assertThat(matrix.solve(new double[] {4, 4})).containsExactly(2, 1);
        assertThat(Tridiagonal.of(new double[0], new double[0], new double[0]).solve(new double[0]))
                .isEmpty();
    }

    @Test
    void faultsAreNamed() {
        double[] ones = {1, 1, 1};
        double[] fours = {4, 4, 4};
        Tridiagonal<Float64> matrix = Tridiagonal.of(new double[2], fours, ones);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tridiagonal.of(ones, fours, new double[1]))
                .withMessageStartingWith("upper has 1 entries, but must have 3 or 2");
        assertThatIllegalArgumentException().isThrownBy(matrix::periodic).withMessageContaining("lower has 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> matrix.solve(new double[6]))
                .withMessageContaining("x has 6 elements, but must have 3");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> matrix.solveInPlace(fours))
                .withMessageContaining("overlaps diagonal");
        assertThat(fours).containsOnly(4);
        assertThat(catchThrowableOfType(BreakdownException.class, () -> matrix.solve(new double[] {1, Double.NaN, 1}))
                        .reason())
                .isEqualTo(BreakdownException.Reason.NOT_FINITE);
    }
}
