package dev.ladder.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.io.MatrixMarket.Field;
import dev.ladder.io.MatrixMarket.Format;
import dev.ladder.io.MatrixMarket.Header;
import dev.ladder.io.MatrixMarket.Symmetry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReadingTest {
    private static final String CLEAN =
            "%%MatrixMarket matrix coordinate real general\n% note\n2 3 3\n1 1 1.5\n2 1 -2e1\n2 3 4\n";

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("a.mtx"), text, ISO_8859_1);
    }

    private static double[] numbers(String text) {
        return Stream.of(text.split(" +")).mapToDouble(Double::parseDouble).toArray();
    }

    static Stream<String> savedOtherwise() {
        return Stream.of(
                CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "\r\r\n"),
                "\u00EF\u00BB\u00BF" + CLEAN,
                "\u00EF\u00BB\u00BF\n  " + CLEAN,
                CLEAN.toUpperCase(Locale.ROOT),
                CLEAN.toLowerCase(Locale.ROOT),
                CLEAN.replace(" ", "\t"),
                CLEAN.replace("\n", "  \n\n \t"),
                CLEAN.strip(),
                CLEAN.substring(1),
                CLEAN.replace("note", "M\u00FCller \u0085 \u0000 \u00FF\u00FE"),
                CLEAN.replace("note", "x".repeat(Tokens.MAX_LINE_BYTES - 2)),
                CLEAN.replace("1.5\n", "1.5 % why\n% between\n") + "% after",
                CLEAN.replace("1 1 1.5", "+1 +01 +.15D+01"),
                CLEAN.replace("2 3 3", "2 3 4").replace("1 1 1.5\n", "1 1 1\n") + "1 1 0.5\n");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("savedOtherwise")
    void aFileSavedOtherwiseReadsLikeTheCleanOne(String text) throws IOException {
        var dense = MatrixMarket.readDense(file(text));
        assertThat(dense.layout()).isEqualTo(Layout.matrix(2, 3));
        assertThat(dense.buffer(0).toDoubleArray()).containsExactly(1.5, -20, 0, 0, 0, 4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            coordinate | 3; 1 5; 3 7; 2 0
            coordinate | 3 2; 3 7; 1 5
            array      | 3; 5; 0; 7
            """)
    void aVectorIsOneColumn(String format, String lines) throws IOException {
        var dense = MatrixMarket.readDense(
                file("%%MatrixMarket vector " + format + " real general\n" + lines.replace(';', '\n')));
        assertThat(dense.layout()).isEqualTo(Layout.matrix(3, 1));
        assertThat(dense.buffer(0).toDoubleArray()).containsExactly(5, 0, 7);
    }

    @Test
    void whatOnlySeemsToContradictTheBannerIsRead() throws IOException {
        Path integers = file("%%MatrixMarket matrix array integer general\n4 1\n3.\n-2.000000e+00\n1.5D+01\n-0\n");
        assertThat(MatrixMarket.readDense(integers).buffer(0).toDoubleArray()).containsExactly(3, -2, 15, -0.0);
        Path rounded = file("%%MatrixMarket matrix array complex hermitian\n2 2\n4 -1.1e-16\n1 2\n5 0\n");
        assertThat(MatrixMarket.readDense(rounded, ElementType.COMPLEX128)
                        .buffer(0)
                        .toDoubleArray())
                .containsExactly(4, 0, 1, 2, 1, -2, 5, 0);
    }

    @Test
    void theLocaleDoesNotMatter() throws IOException {
        Locale before = Locale.getDefault();
        try {
            for (String language : new String[] {"tr", "de", "ar-EG"}) {
                Locale.setDefault(Locale.forLanguageTag(language));
                Path copy = folder.resolve("copy.mtx");
                MatrixMarket.write(copy, MatrixMarket.readSparse(file(CLEAN.toUpperCase(Locale.ROOT))));
                assertThat(copy).content().endsWith("2 3 3\n1 1 1.5\n2 1 -20.0\n2 3 4.0\n");
            }
        } finally {
            Locale.setDefault(before);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            coordinate real symmetric         | 2 2 2; 1 1 1; 2 1 2     | 1 0  2 0  2 0  0 0
            coordinate real symmetric         | 2 2 2; 1 2 2; 1 2 3     | 0 0  5 0  5 0  0 0
            coordinate integer skew-symmetric | 2 2 2; 1 1 0; 2 1 2     | 0 0  2 0  -2 0  0 0
            coordinate pattern symmetric      | 2 2 2; 2 2; 2 1         | 0 0  1 0  1 0  1 0
            coordinate complex symmetric      | 2 2 1; 2 1 2 3          | 0 0  2 3  2 3  0 0
            coordinate complex skew-symmetric | 2 2 1; 2 1 2 3          | 0 0  2 3  -2 -3  0 0
            coordinate complex Hermitian      | 2 2 2; 2 1 2 3; 2 2 5 0 | 0 0  2 3  2 -3  5 0
            array real general                | 2 2; 1; 2; 3; 4         | 1 0  2 0  3 0  4 0
            array integer symmetric           | 2 2; 1; 2; 3            | 1 0  2 0  2 0  3 0
            array real skew-symmetric         | 3 3; 1; 2; 3 | 0 0 1 0 2 0  -1 0 0 0 3 0  -2 0 -3 0 0 0
            array real skew-symmetric         | 1 1                     | 0 0
            array real skew-symmetric         | 1 1; 0                  | 0 0
            array real skew-symmetric | 3 3; 0; 1; 2; 0; 3; 0 | 0 0 1 0 2 0  -1 0 0 0 3 0  -2 0 -3 0 0 0
            array complex skew-symmetric      | 2 2; 0 0; 2 3; 0 0      | 0 0  2 3  -2 -3  0 0
            array complex hermitian           | 2 2; 1 0; 2 3; 4 0      | 1 0  2 3  2 -3  4 0
            coordinate real symmetric         | 3 3 2; 2 1 1; 2 3 2 | 0 0 1 0 0 0  1 0 0 0 2 0  0 0 2 0 0 0
            """)
    void everyFormGivesTheWholeMatrix(String form, String lines, String columnMajor) throws IOException {
        Path file = file("%%MatrixMarket matrix " + form + "\n" + lines.replace(';', '\n'));
        assertThat(MatrixMarket.readDense(file, ElementType.COMPLEX128)
                        .buffer(0)
                        .toDoubleArray())
                .containsExactly(numbers(columnMajor));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            12., 12
            -.5, -0.5
            1D2, 100
            -2.5d-01, -0.25
            0.15-299, 1.5e-300
            0.15+301, 1.5e300
            -0.0, -0.0
            4.9e-324, 4.9e-324
            1e-999, 0
            9007199254740993, 9007199254740992
            nan, NaN
            -nan(ind), NaN
            Inf, Infinity
            -INFINITY, -Infinity
            """)
    void numbersAreReadAsOtherProgramsPrintThem(String token, double expected) throws IOException {
        Path file = file("%%MatrixMarket matrix array real general\n1 1\n" + token);
        assertThat(MatrixMarket.readDense(file).buffer(0).toDoubleArray()).isEqualTo(new double[] {expected});
    }

    @Test
    void singlePrecisionIsRoundedOnce() throws IOException {
        // By way of a double, this would land on a tie and go down to 1.
        Path file = file("%%MatrixMarket matrix array real general\n1 1\n1.0000000596046447753906251");
        assertThat(MatrixMarket.readDense(file, ElementType.FLOAT32).buffer(0).toFloatArray())
                .containsExactly(Math.nextUp(1f));
    }

    @Test
    void storedZerosAreKeptAndTheOrderOfLinesDoesNotMatter() throws IOException {
        String preamble = "%%MatrixMarket matrix coordinate real general\n2000000000 2000000000 3\n";
        var first = MatrixMarket.readSparse(file(preamble + "7 2000000000 0\n1999999999 1 2\n300 1 3"));
        var second = MatrixMarket.readSparse(file(preamble + "300 1 3\n1999999999 1 2\n7 2000000000 0"));
        assertThat(first.pattern()).isEqualTo(second.pattern());
        assertThat(first.values().toDoubleArray()).containsExactly(3, 2, 0);
    }

    @Test
    void theHeaderIsReadWithoutTheEntries() throws IOException {
        Path file = file("%%MatrixMarket matrix array complex hermitian\n3 3\nnot read");
        assertThat(MatrixMarket.readHeader(file))
                .isEqualTo(new Header(Format.ARRAY, Field.COMPLEX, Symmetry.HERMITIAN, 3, 3, 6));
    }
}
