package dev.ladder.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ladder.data.ElementType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
    private static final String BANNER = "%%MatrixMarket matrix coordinate real general\n";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        try (OutputStream bytes = Files.newOutputStream(file);
                OutputStream packed = name.endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes) {
            packed.write(text.getBytes());
        }
        return file;
    }

    private static MatrixMarketException refusal(Path file) {
        MatrixMarketException refusal =
                catchThrowableOfType(MatrixMarketException.class, () -> MatrixMarket.readSparse(file));
        assertThat(refusal).hasMessage(file + ", line " + refusal.line() + ": " + refusal.problem());
        assertThat(refusal.file()).isEqualTo(file.toString());
        return refusal;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            coordinate real general   | 2 2 1/0 1 1        | 3 | indices count from 1
            coordinate real general   | 2 2 1/1 3 1        | 3 | column index is '3', out of the range from 1 to 2
            coordinate real general   | 2 2 1/-1 1 1       | 3 | row index is '-1'
            coordinate real general   | 2 2 1/18446744073709551617 1 1 | 3 | out of the range
            coordinate real general   | 2 2 1/1.5 1 1      | 3 | not a whole number
            coordinate real general   | 2 2 1/1,1,1        | 3 | separated by blanks
            coordinate real general   | 2 2 2/1 1 1        | 3 | ends after 1 of the 2
            coordinate real general   | 2 2 1/1 1 1//2 2 1 | 5 | too many entries
            coordinate real general   | 2 2 1/1 1 1,5      | 3 | decimal comma
            coordinate real general   | 2 2 1/1 1 1.5d     | 3 | '1.5d', which is not a number
            coordinate real general   | 2 2 1/1 1 1.5f     | 3 | not a number
            coordinate real general   | 2 2 1/1 1 0x1p3    | 3 | not a number
            coordinate real general   | 2 2 1/1 1 1.5-2    | 3 | not a number
            coordinate real general   | 2 2 1/1 1 1.2.3    | 3 | not a number
            coordinate real general   | 2 2 1/1 1 -        | 3 | not a number
            coordinate real general   | 2 2 1/1 1 1e999    | 3 | beyond the range of float64
            coordinate real general   | 2 2 1/1 1          | 3 | ends before the value
            coordinate real general   | 2 2 1/1 1 1 2      | 3 | extra field '2'
            coordinate real general   | 2 2                | 2 | ends before the number of entries
            coordinate real general   | % only a comment   | 2 | ends before its size line
            coordinate real general   | 3000000000 2 0     | 2 | out of the range from 0 to 2147483639
            coordinate real general   | 2 2 1000/1 1 1     | 2 | more than a file of this length can hold
            coordinate real symmetric | 2 3 0              | 2 | needs a square
            coordinate real symmetric | 2 2 2/1 2 1/2 1 1  | 1 | both (2, 1) and (1, 2) are listed
            coordinate real skew-symmetric | 2 2 1/1 1 1   | 3 | on the diagonal
            array real skew-symmetric | 2 2/1/2/0          | 4 | too many entries: '2'
            array real skew-symmetric | 2 2/0/2/3          | 5 | on the diagonal
            array real skew-symmetric | 2 2/0/2            | 4 | has 1, or 3 with its diagonal
            array real skew-symmetric | 2 2/0/2/0/0        | 6 | too many entries
            coordinate complex general | 1 1 1/1 1 1 2     | 1 | cannot be read as float64
            coordinate general        | 1 1 0              | 1 | field is 'general'
            coordinate real           | 1 1 0              | 1 | ends before its symmetry
            array pattern general     | 1 1                | 1 | coordinate format
            array real general        | 1 1 1/1            | 2 | only rows and columns
            array real general        | 2 2/1 2/3 4        | 3 | extra field '2'
            """)
    void theLineAndCauseAreNamed(String form, String lines, int line, String cause) throws IOException {
        for (String end : List.of("\n", "\r\n", "\r")) {
            String text = "%%MatrixMarket matrix " + form + end + lines.replace("/", end) + end;
            MatrixMarketException refusal = refusal(file("a.mtx", text));
            assertThat(refusal.problem()).contains(cause);
            assertThat(refusal.line()).isEqualTo(line);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            coordinate complex hermitian | 2 2 2/2 1 1 5/2 2 1 5 | 4 | imaginary part is '5'
            coordinate complex hermitian | 1 1 1/1 1 0 1e-20     | 3 | real in a Hermitian matrix
            coordinate complex hermitian | 1 1 1/1 1 1 nan       | 3 | real in a Hermitian matrix
            array complex hermitian      | 2 2/1 0/1 5/1 1e-9    | 5 | real in a Hermitian matrix
            coordinate complex skew-symmetric | 1 1 1/1 1 0 1    | 3 | zero in a skew-symmetric matrix
            coordinate pattern skew-symmetric | 1 1 1/1 1        | 3 | zero in a skew-symmetric matrix
            coordinate pattern general   | 1 1 1/1 1 2           | 3 | extra field '2'
            coordinate integer general   | 2 2 2/1 1 1/2 2 1.5   | 4 | '1.5', but the banner's field is integer
            array integer symmetric      | 1 1/16777216.5        | 3 | field is integer
            array integer general        | 1 1/1e-3              | 3 | field is integer
            array integer general        | 1 1/nan               | 3 | field is integer
            array integer general        | 1 1/-inf              | 3 | field is integer
            array integer general        | 1 1/1e999             | 3 | beyond the range
            array unsigned-integer general | 2 1/0/-1            | 4 | field is unsigned
            array unsigned-integer skew-symmetric | 2 2/255      | 3 | field is unsigned
            """)
    void aLineThatContradictsTheBannerIsNamed(String form, String lines, int line, String cause) throws IOException {
        Path file = file("a.mtx", "%%MatrixMarket matrix " + form + "\n" + lines.replace('/', '\n'));
        for (ThrowingCallable read : List.<ThrowingCallable>of(
                () -> MatrixMarket.readSparse(file, ElementType.COMPLEX128),
                () -> MatrixMarket.readDense(file, ElementType.COMPLEX64))) {
            MatrixMarketException refusal = catchThrowableOfType(MatrixMarketException.class, read);
            assertThat(refusal.problem()).contains(cause);
            assertThat(refusal.line()).isEqualTo(line);
        }
    }

    @Test
    void linesAreCountedAcrossBlocks() throws IOException {
        String text = (BANNER + "1 1 70001\n" + "1 1 1\n".repeat(70_000) + "1 1 x\n").replace("\n", "\r\n");
        assertThat(refusal(file("a.mtx", text)).line()).isEqualTo(70_003);
    }

    @Test
    void whatIsNoMatrixMarketTextIsNamed() throws IOException {
        assertThat(refusal(file("a.mtx", "")).problem()).contains("empty");
        assertThat(refusal(file("a.mtx", "1 1 1\n1 1 1")).problem()).contains("banner is missing");
        assertThat(refusal(Files.writeString(folder.resolve("a.mtx"), BANNER, UTF_16))
                        .problem())
                .contains("UTF-16");
        assertThat(refusal(Files.writeString(folder.resolve("a.gz"), BANNER)).problem())
                .contains("not sound gzip");
        assertThat(refusal(folder).problem()).contains("cannot be read");
        assertThat(refusal(file("a.mtx", BANNER + "%".repeat(Tokens.MAX_LINE_BYTES + 1)))
                        .problem())
                .contains("longer than the limit");
    }

    @Test
    void aGzipFileCutAnywhereIsRefused() throws IOException {
        Path file = file("a.mtx.gz", BANNER + "1 1 1\n1 1 1.25\n");
        byte[] whole = Files.readAllBytes(file);
        for (int length = 0; length < whole.length; length++) {
            assertThat(refusal(Files.write(file, Arrays.copyOf(whole, length))).problem())
                    .contains("truncated");
        }
    }

    @Test
    void aValueBeyondSinglePrecisionIsRefused() throws IOException {
        Path file = file("a.mtx", BANNER + "1 1 1\n1 1 1e50");
        assertThat(catchThrowableOfType(
                        MatrixMarketException.class, () -> MatrixMarket.readSparse(file, ElementType.COMPLEX64)))
                .hasMessageContaining("beyond the range of float32");
    }

    @Test
    void falseSizesAreRefusedInASmallHeapWithoutAllocating() throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                ReadEach.class.getName()));
        String padding = "%\n".repeat(31_000_000);
        for (Path file : List.of(
                file("a.mtx", BANNER + "9 9 2000000000"),
                file("b.mtx.gz", BANNER + "9 9 2000000000"),
                file("c.mtx", "%%MatrixMarket matrix array real general\n40000 40000\n"),
                file("d.mtx", BANNER + "40000 40000 0"),
                file("e.mtx", BANNER + "2000000000 2000000000 0"),
                file("f.mtx", BANNER + "9 9 10000000\n" + padding))) {
            command.add(file.toString());
        }
        Process process = new ProcessBuilder(command).start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor()).isZero();
        assertThat(lines)
                .satisfiesExactly(
                        line -> assertThat(line).contains("promises 2000000000"),
                        line -> assertThat(line).contains("promises 2000000000"),
                        line -> assertThat(line).contains("promises 1600000000"),
                        line -> assertThat(line).contains("need at least 12207 MiB"),
                        line -> assertThat(line).contains("more than the limit"),
                        line -> assertThat(line).contains("ends after 0 of the 10000000"));
    }

    static final class ReadEach {
        public static void main(String[] files) throws IOException {
            for (String file : files) {
                try {
                    System.out.println(MatrixMarket.readDense(Path.of(file)));
                } catch (MatrixMarketException e) {
                    System.out.println(e.problem());
                }
            }
        }
    }
}
