package dev.ladder.contract.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.contract.support.SharedData;
import dev.ladder.data.ElementType;
import dev.ladder.io.MatrixMarket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other projects' sample files, against the sums that SciPy reads from them. */
class FormatFilesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            array_hermitian, 204
            array_skew-symmetric, 0
            array_symmetric, 204
            can___24, 160
            coordinate_hermitian_row, 90
            coordinate_skew_symmetric_row, 0
            coordinate_symmetric_row_general_dup, 120
            eye3_array, 3
            fortran_d, 17.75
            matrix_array_complex_general, 72
            matrix_coordinate_integer_general, 3
            nist_ex1_more_freeformat, 33.335
            permissive_lines_indented, 1
            windows_lineendings_nist_ex1_more_freeformat, 33.335
            """)
    void eachSumsAsPublishedHoweverItIsSaved(String name, double sum, @TempDir Path folder) throws IOException {
        String text = Files.readString(SharedData.path("matrix-market/" + name + ".mtx"));
        for (String saved : List.of(
                text, "\uFEFF" + text.replace("\n", "\r\n"), text.toUpperCase(Locale.ROOT), text.replace(" ", " \t"))) {
            Path file = Files.writeString(folder.resolve("a.mtx"), saved);
            double[] values = MatrixMarket.readSparse(file, ElementType.COMPLEX128)
                    .values()
                    .toDoubleArray();
            assertThat(sumOfPart(values, 0)).isCloseTo(sum, within(1e-12));
            assertThat(sumOfPart(values, 1)).isCloseTo(0, within(1e-12));
        }
    }

    private static double sumOfPart(double[] values, int part) {
        return IntStream.range(0, values.length / 2)
                .mapToDouble(k -> values[2 * k + part])
                .sum();
    }

    @Test
    void aNanEntryIsKept() throws IOException {
        double[] values = MatrixMarket.readSparse(SharedData.path("matrix-market/comments_west0067.mtx"))
                .values()
                .toDoubleArray();
        assertThat(values).hasSize(295);
        assertThat(values[0]).isNaN();
        assertThat(Arrays.stream(values).filter(Double::isNaN).count()).isOne();
    }
}
