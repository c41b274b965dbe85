package dev.ladder.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** All numbers are small integers, so every type computes exactly. */
class SparseMatrixTest {
    /** Out of order, with a repeat at (2, 1), and with nothing in row 1 and column 2. */
    private static final SparsePattern PATTERN =
            SparsePattern.ofTriplets(3, 4, new int[] {2, 0, 2, 0, 2}, new int[] {1, 3, 0, 1, 1});

    static List<ElementType<? extends Scalar>> types() {
        return List.of(ElementType.FLOAT64, ElementType.FLOAT32, ElementType.COMPLEX128, ElementType.COMPLEX64);
    }

    private static <T> Buffer<T> random(Buffer<T> buffer, int seed) {
        Random random = new Random(seed);
        for (int i = 0; i < buffer.length() * buffer.type().parts(); i++) {
            ((Memory) buffer).setReal(i, random.nextInt(1, 20));
        }
        return buffer;
    }

    private static double[] reals(Buffer<?> buffer) {
        return IntStream.range(0, (int) buffer.length() * buffer.type().parts())
                .mapToDouble(((Memory) buffer)::real)
                .toArray();
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void multipliesInAnyLayoutAndTouchesNothingElse(ElementType<T> type) {
        Buffer<T> values = random(HostBuffer.zeros(type, 7), 1).slice(2, 5);
        Buffer<T> x = random(Buffer.wrap(type, Arena.ofAuto().allocate(30L * type.bytes(), 8)), 2);
        Buffer<T> y = random(HostBuffer.zeros(type, 30), 3);
        double[] a = reals(values);
        double[] given = reals(x);
        double[] expected = reals(y);
        int parts = type.parts();
        for (int line = 0; line < 6; line++) {
            int member = line / 2;
            int column = line % 2;
            for (int row = 0; row < 3; row++) {
                double[] sum = new double[2];
                for (int k = 0; k < 5; k++) {
                    int j = parts * (10 * member + 5 * column + 3 - PATTERN.column(k));
                    for (int p = 0; p < parts * parts && PATTERN.row(k) == row; p++) {
                        sum[(p / 2 + p) % 2] += (p == 3 ? -1 : 1) * a[parts * k + p / 2] * given[j + p % 2];
                    }
                }
                System.arraycopy(sum, 0, expected, parts * (1 + 8 * row + 4 * column + member), parts);
            }
        }
        Layout backwards =
                Layout.matrix(4, 2).withLeadingDimension(5).reversed().batched(3, 10);
        Layout interleaved = Layout.matrix(3, 2)
                .withIncrement(8)
                .withLeadingDimension(4)
                .batched(3, 1)
                .withOffset(1);
        SparseMatrix.of(PATTERN, values).multiply(x.as(backwards), y.as(interleaved));
        assertThat(reals(y)).containsExactly(expected);
        assertThat(reals(x)).containsExactly(given);
        assertThat(reals(values)).containsExactly(a);
    }

    @Test
    void multipliesArrays() {
        assertThat(SparseMatrix.of(PATTERN, new double[] {1, 2, 3, 4, 5}).multiply(new double[] {1, 10, 100, 1000}))
                .containsExactly(2040, 0, 63);
        SparsePattern one = SparsePattern.ofTriplets(1, 1, new int[1], new int[1]);
        assertThat(SparseMatrix.of(one, Buffer.wrap(ElementType.COMPLEX64, new float[] {1, 2}))
                        .multiply(new float[] {3, 4}))
                .containsExactly(-5, 10);
        SparsePattern none = SparsePattern.ofTriplets(2, 0, new int[0], new int[0]);
        assertThat(SparseMatrix.of(none, new double[0]).multiply(new double[0])).containsExactly(0, 0);
        assertThat(SparseMatrix.of(none, new double[0]).toCsr().pointers()).containsExactly(0, 0, 0);
    }

    @ParameterizedTest
    @MethodSource("types")
    <T extends Scalar> void exportsSortedLinesWithRepeatsSummed(ElementType<T> type) {
        SparseMatrix<T> matrix = SparseMatrix.of(PATTERN, random(HostBuffer.zeros(type, 5), 1));
        ((Memory) matrix.values()).setReal(type.parts(), 0);
        double[] a = reals(matrix.values());
        SparseMatrix.Compressed<T> csr = matrix.toCsr();
        assertThat(csr.pointers()).containsExactly(0, 2, 2, 4);
        assertThat(csr.indices()).containsExactly(1, 3, 0, 1);
        assertThat(reals(csr.values())).containsExactly(summed(a, type.parts(), 3, 1, 2, 0));
        SparseMatrix.Compressed<T> csc = matrix.toCsc();
        assertThat(csc.pointers()).containsExactly(0, 1, 3, 3, 4);
        assertThat(csc.indices()).containsExactly(2, 0, 2, 0);
        assertThat(reals(csc.values())).containsExactly(summed(a, type.parts(), 2, 3, 0, 1));
        assertThat(reals(matrix.values())).containsExactly(a);
    }

    /** Returns these entries, with entry 4 added to entry 0. */
    private static double[] summed(double[] a, int parts, int... entries) {
        return IntStream.of(entries)
                .flatMap(entry -> IntStream.range(entry * parts, (entry + 1) * parts))
                .mapToDouble(i -> a[i] + (i < parts ? a[4 * parts + i] : 0))
                .toArray();
    }

    @Test
    void misuseIsRefusedBeforeAnythingIsWritten() {
        SparseMatrix<Float64> matrix = SparseMatrix.of(PATTERN, new double[] {1, 2, 3, 4, 5});
        Buffer<Float64> buffer = Buffer.wrap(new double[] {1, 2, 3, 4});
        Operand<Float64> x = buffer.as(Layout.vector(4));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> matrix.multiply(new double[5]))
                .withMessage("x has 5 elements, but the matrix has 4 columns");
        assertThatIllegalArgumentException().isThrownBy(() -> matrix.multiply(new float[4]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> matrix.multiply(x, Buffer.wrap(new double[6]).as(Layout.strided(3, 2))));
        for (Buffer<Float64> y : List.of(buffer, matrix.values())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> matrix.multiply(x, y.as(Layout.vector(3))))
                    .withMessageContaining("overlaps");
        }
        assertThat(buffer.toDoubleArray()).containsExactly(1, 2, 3, 4);
        matrix.values().close();
        assertThatIllegalStateException().isThrownBy(() -> matrix.multiply(buffer));
        assertThatIllegalStateException().isThrownBy(matrix::toCsr);
    }
}
