package dev.ladder.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.SparsePattern;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class WritingTest {
    static final List<ElementType<?>> TYPES =
            List.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128);

    @TempDir
    Path folder;

    /** Any bits: subnormal numbers, infinities and NaN too. */
    private static <T> Buffer<T> anyValues(ElementType<T> type, int length, Random random) {
        float[] floats = new float[length * type.parts()];
        double[] doubles = new double[floats.length];
        double[] edges = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 7.038531e-26f};
        for (int i = 0; i < floats.length; i++) {
            boolean edge = random.nextInt(20) == 0;
            doubles[i] = edge ? edges[random.nextInt(edges.length)] : Double.longBitsToDouble(random.nextLong());
            floats[i] = edge ? (float) doubles[i] : Float.intBitsToFloat(random.nextInt());
        }
        return type.isSinglePrecision() ? Buffer.wrap(type, floats) : Buffer.wrap(type, doubles);
    }

    private static Object array(Buffer<?> buffer) {
        return buffer.type().isSinglePrecision() ? buffer.toFloatArray() : buffer.toDoubleArray();
    }

    @ParameterizedTest
    @FieldSource("TYPES")
    <T extends Scalar> void writeThenReadIsExact(ElementType<T> type) throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            Path file = folder.resolve(seed % 2 == 0 ? "a.mtx" : "a.mtx.gz");
            int rows = random.nextInt(60);
            int columns = random.nextInt(60);
            int[] positions = random.ints(rows * columns / 3, 0, Math.max(1, rows * columns))
                    .distinct()
                    .sorted()
                    .toArray();
            SparsePattern pattern = SparsePattern.ofTriplets(
                    rows,
                    columns,
                    Arrays.stream(positions).map(p -> p % rows).toArray(),
                    Arrays.stream(positions).map(p -> p / rows).toArray());
            Buffer<T> values = anyValues(type, positions.length, random);
            MatrixMarket.write(file, SparseMatrix.of(pattern, values));
            SparseMatrix<T> sparse = MatrixMarket.readSparse(file, type);
            assertThat(sparse.pattern()).isEqualTo(pattern);
            assertThat(array(sparse.values())).isEqualTo(array(values));

            Buffer<T> dense = anyValues(type, rows * columns, random);
            MatrixMarket.write(file, dense.as(Layout.matrix(rows, columns)));
            assertThat(array(MatrixMarket.readDense(file, type).buffer(0))).isEqualTo(array(dense));
        }
    }

    @Test
    void shuffledAndRepeatedEntriesComeBackSortedAndSummed() throws IOException {
        Path file = folder.resolve("a.mtx");
        for (int n : new int[] {1, 2, 255, 256, 257, 70_000, 2_000_000_000}) {
            Random random = new Random(n);
            int count = n == 70_000 ? 300_000 : 200;
            int[] rows = random.ints(count, 0, n).toArray();
            int[] columns = random.ints(count, 0, n).toArray();
            double[] values = random.doubles(count).toArray();
            Map<Long, Double> sums = new TreeMap<>();
            for (int k = 0; k < count; k++) {
                sums.merge((long) columns[k] * n + rows[k], values[k], Double::sum);
            }
            MatrixMarket.write(file, SparseMatrix.of(SparsePattern.ofTriplets(n, n, rows, columns), values));
            var read = MatrixMarket.readSparse(file);
            assertThat(read.pattern())
                    .isEqualTo(SparsePattern.ofTriplets(
                            n,
                            n,
                            sums.keySet().stream().mapToInt(p -> (int) (p % n)).toArray(),
                            sums.keySet().stream().mapToInt(p -> (int) (p / n)).toArray()));
            assertThat(read.values().toDoubleArray())
                    .isEqualTo(sums.values().stream().mapToDouble(v -> v).toArray());
        }
    }

    @Test
    void anyLayoutIsWrittenColumnByColumn() throws IOException {
        Path file = folder.resolve("a.mtx");
        Layout rowMajor = Layout.matrix(2, 2).withOffset(1).withIncrement(3).withLeadingDimension(1);
        var padded = Buffer.wrap(new double[] {Double.NaN, 1, 2, Double.NaN, 3, 0.1});
        MatrixMarket.write(file, padded.as(rowMajor));
        assertThat(file).hasContent("%%MatrixMarket matrix array real general\n2 2\n1.0\n3.0\n2.0\n0.1\n");
        assertThatThrownBy(() -> MatrixMarket.write(file, padded.as(Layout.strided(2, 2))))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aFailureLeavesTheTargetAloneAndNothingBehind() throws IOException {
        Path file = Files.writeString(folder.resolve("a.mtx"), "old");
        assertThatThrownBy(() -> AtomicFile.replace(file, bytes -> {
                    bytes.write(new byte[100_000]);
                    throw new IOException("disk full");
                }))
                .hasMessageContaining("a.mtx: disk full");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("a.mtx");
        assertThatThrownBy(() -> AtomicFile.replace(folder.resolve("no/b.mtx"), _ -> {}))
                .hasMessageContaining("b.mtx: its folder does not exist");
    }

    @Test
    void aLinkAndItsTargetsPermissionsSurvive() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
        Path file = Files.writeString(folder.resolve("a.mtx"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.mtx"), file);
        AtomicFile.replace(link, bytes -> bytes.write('x'));
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("x");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void anInterruptedWriteSaysSoAndLeavesNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("x.mtx"), "old");
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() ->
                            MatrixMarket.write(file, Buffer.wrap(new double[1]).as(Layout.vector(1))))
                    .isInstanceOf(InterruptedIOException.class)
                    .hasMessage(file + ": writing was interrupted, so the file is unchanged");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("x.mtx");
    }
}
