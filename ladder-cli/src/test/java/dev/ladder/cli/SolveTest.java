package dev.ladder.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SolveTest {
    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    private static double[] numbers(String text) {
        return Stream.of(text.split(" +")).mapToDouble(Double::parseDouble).toArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 1 . .; 2 1 3 .; . 1 0 2; . . 1 3 | 2;13;10;15  |                | tridiagonal          | 1 2 3 4
            4 2 . 1; 1 5 2 .; . 1 6 2; 2 . 1 7 | 12;17;28;33 |                | periodic tridiagonal | 1 2 3 4
            0 2 1 .; 3 0 . 1; 1 . 4 1; . 1 1 5 | 7;7;17;25   |                | pentadiagonal        | 1 2 3 4
            0 2 1 .; 3 0 . 1; 1 . 4 1; . 1 1 5 | 7;7;17;25   | --block-size 2 | block tridiagonal    | 1 2 3 4
            10 1 2 3; 4 5 . .; 5 . 6 .; 6 . . 7 | 30;14;23;34 |               | general sparse       | 1 2 3 4
            4 1 2; 1 5 1; 2 1 6     | 12 4;14 1;22 2  |                 | positive definite | 1 2 3 1 0 0
            1 2; 2 1                | 5;4             |                 | general sparse    | 1 2
            4                       | 10              | --method banded | tridiagonal       | 2.5
            4                       | 10              | --block-size 1  | block tridiagonal | 2.5
            2 .; . 4                | 2:4;0:4         |                 | positive definite | 1 2 0 1
            2 0:1; 0:-1 2           | 1;0:1           |                 | positive definite | 1 0 0 1
            1:2 0:-1 .; 0:-1 1:2 0:-1; . 0:-1 1:2 | 2:2;-2:1;0:-2 | | tridiagonal | 1 0 0 1 -1 0
            """)
    void theStructureIsRecognised(String a, String b, String options, String structure, String x) throws IOException {
        shell.save("a.mtx", a);
        shell.save("b.mtx", b);
        Shell.Result result = shell.run("solve a.mtx -b b.mtx -o x.mtx --json " + (options == null ? "" : options));
        assertThat(result.column("structure")).containsExactly(structure);
        assertThat(result.err()).isEmpty();
        assertThat(shell.numbers("x.mtx")).containsExactly(numbers(x), within(1e-13));
    }

    @ParameterizedTest
    @CsvSource({"lu, 1", "banded, 1", "banded, 2", "banded, 5", "block --block-size 3, 3"})
    void everyMethodServesEveryTypeAndTheTranspose(String method, int width) throws IOException {
        int n = 12;
        Random random = new Random(width);
        for (int variant = 0; variant < 8; variant++) {
            boolean complex = (variant & 1) != 0;
            boolean transpose = (variant & 2) != 0;
            boolean single = (variant & 4) != 0;
            // The solution is 1, 2, ..., n.
            int[][] b = new int[n][2];
            StringJoiner a = new StringJoiner(" ");
            for (int i = 0; i < n; i++) {
                for (int j = 0; j < n; j++) {
                    int re = Math.abs(i - j) > width ? 0 : random.nextInt(1, 4) + (i == j ? 20 : 0);
                    int im = re != 0 && complex ? random.nextInt(1, 4) : 0;
                    a.add(re == 0 ? "." : re + (complex ? ":" + im : ""));
                    b[transpose ? j : i][0] += re * ((transpose ? i : j) + 1);
                    b[transpose ? j : i][1] += im * ((transpose ? i : j) + 1);
                }
                a.add(";");
            }
            shell.save("a.mtx", a.toString());
            shell.save(
                    "b.mtx",
                    String.join(
                            ";",
                            Stream.of(b)
                                    .map(z -> z[0] + (complex ? ":" + z[1] : ""))
                                    .toList()));
            Shell.Result result = shell.run("solve a.mtx -b b.mtx -o x.mtx --json --method " + method
                    + (transpose ? " --transpose" : "") + (single ? " --precision s" : ""));
            assertThat(result.column("method")).containsExactly(method.split(" ")[0]);
            double[] expected = new double[complex ? 2 * n : n];
            for (int i = 0; i < n; i++) {
                expected[complex ? 2 * i : i] = i + 1;
            }
            assertThat(shell.numbers("x.mtx")).containsExactly(expected, within(single ? 1e-4 : 1e-13));
        }
    }

    @Test
    void aSequenceIsRefactoredWhileItsPatternStays() throws IOException {
        shell.save("1.mtx", "4 1 2; 1 5 1; 2 1 6");
        shell.save("2.mtx", "5 1 2; 1 5 1; 2 1 6");
        shell.save("3.mtx", "0 1 2; 1 0 1; 2 1 0");
        shell.save("4.mtx", "4 1 2; . 5 1; 2 1 6");
        Shell.Result result = shell.run("solve 1.mtx 2.mtx 3.mtx 4.mtx --method lu --json -o x.mtx");
        assertThat(result.column("step")).containsExactly("factor", "refactor", "repivot", "factor");
        assertThat(result.json().getFirst())
                .containsAllEntriesOf(Map.of("n", 3, "nnz", 9, "factor_nnz", 9, "method", "lu"))
                .containsKeys("file", "backward_error");
        assertThat(shell.folder().resolve("x.mtx"))
                .content()
                .startsWith("%%MatrixMarket matrix array real general\n3 4\n");
        assertThat(shell.numbers("x.mtx")).containsExactly(numbers("1 ".repeat(12)), within(1e-14));
        assertThat(shell.run("solve 1.mtx 2.mtx 3.mtx 1.mtx --json").column("method"))
                .containsExactly("cholesky", "cholesky", "lu", "lu");
    }

    @Test
    void aFullNarrowBandIsFoundAndAWideOneIsRefused() throws IOException {
        int n = 300;
        StringBuilder entries = new StringBuilder();
        for (int i = 1; i <= n; i++) {
            for (int j = i; j <= Math.min(i + 4, n); j++) {
                entries.append(i + " " + j + (i == j ? " -8\n" : " 1\n"));
            }
        }
        String header = "%%MatrixMarket matrix coordinate real general\n" + n + " " + n + " ";
        Files.writeString(shell.folder().resolve("a.mtx"), header + (5 * n - 10) + "\n" + entries);
        Shell.Result narrow = shell.run("solve a.mtx --json");
        assertThat(narrow.column("structure")).containsExactly("banded");
        assertThat((double) narrow.column("log_determinant").getFirst()).isCloseTo(n * Math.log(8), within(1e-9));

        Files.writeString(shell.folder().resolve("a.mtx"), header + (5 * n - 9) + "\n1 290 1\n" + entries);
        assertThat(shell.run("solve a.mtx --json").column("method")).containsExactly("lu");
        Shell.Result wide = shell.run("solve a.mtx --method banded");
        assertThat(wide.err()).contains("entry (1, 290) lies outside", "--method lu");
        assertThat(wide.code()).isEqualTo(2);
    }

    @Test
    void aBandedSequenceUsesEachMatrixsOwnValues() throws IOException {
        shell.save("1.mtx", "1 0 .; 0 1 0; . 0 1");
        shell.save("2.mtx", "2 -1 .; -1 2 -1; . -1 1");
        shell.save("b.mtx", "0;0;3");
        assertThat(shell.run("solve 1.mtx 2.mtx -b b.mtx -o x.mtx --json").column("step"))
                .containsExactly("factor", "refactor");
        assertThat(shell.numbers("x.mtx")).containsExactly(numbers("0 0 3 3 6 9"), within(1e-14));
    }

    @ParameterizedTest
    @CsvSource({"auto", "lu", "cholesky", "banded", "block --block-size 2"})
    void everyMethodEstimatesTheConditionAndWarns(String method) throws IOException {
        // The inverse of this matrix has the column sums 2, 3, 3, 2.
        shell.save("good.mtx", "2 -1 . .; -1 2 -1 .; . -1 2 -1; . . -1 2");
        Shell.Result good = shell.run("solve good.mtx --json --method " + method);
        assertThat((double) good.column("condition").getFirst()).isCloseTo(12, within(1e-9));
        assertThat((double) good.column("log_determinant").getFirst()).isCloseTo(Math.log(5), within(1e-12));
        assertThat(good.err()).isEmpty();

        shell.save("bad.mtx", "1 -1 . .; -1 2 -1 .; . -1 2 -1; . . -1 1.00000000000002");
        Shell.Result bad = shell.run("solve bad.mtx --json --method " + method);
        assertThat(bad.json()).hasSize(1);
        assertThat(bad.err()).contains("warning", "bad.mtx", "nearly singular");
    }

    @ParameterizedTest
    @CsvSource({"auto", "lu", "banded", "block --block-size 2"})
    void unitsCauseNoWarning(String method) throws IOException {
        shell.save("rows.mtx", "2e30 -1e30 . .; -1 2 -1 .; . -1e-30 2e-30 -1e-30; . . -1 2");
        Shell.Result rows = shell.run("solve rows.mtx -o x.mtx --method " + method);
        assertThat(rows.err()).isEmpty();
        assertThat(shell.numbers("x.mtx")).containsExactly(numbers("1 1 1 1"), within(1e-14));
        for (String scale : List.of("e307", "e-310")) {
            shell.save("a.mtx", "2# -1# . .; -1# 2# -1# .; . -1# 2# -1#; . . -1# 2#".replace("#", scale));
            Shell.Result result = shell.run("solve a.mtx --json --method " + method);
            assertThat(result.err()).isEmpty();
            assertThat((double) result.column("condition").getFirst()).isCloseTo(12, within(1e-9));
        }
    }

    @Test
    void theRoundingOfALongRowIsNotTakenForAFailure() throws IOException {
        int n = 200_000;
        StringBuilder a = new StringBuilder("%%MatrixMarket matrix coordinate real general\n");
        a.append(n + " " + n + " " + (2 * n - 1) + "\n1 1 0.3\n");
        for (int i = 2; i <= n; i++) {
            a.append(i + " " + i + " 2.7\n1 " + i + " 0.1\n");
        }
        Files.writeString(shell.folder().resolve("a.mtx"), a);
        Files.writeString(
                shell.folder().resolve("b.mtx"),
                "%%MatrixMarket matrix array real general\n" + n + " 1\n20000.2\n" + "2.7\n".repeat(n - 1));
        assertThat(shell.run("solve a.mtx -b b.mtx -o x.mtx").err()).isEmpty();
        assertThat(shell.numbers("x.mtx")[0]).isCloseTo(1, within(1e-5));
    }

    @ParameterizedTest
    @CsvSource({"lu", "cholesky", "banded", "block --block-size 2"})
    void everyMethodSolvesASequenceOnAGpu(String method) throws IOException {
        assumeTrue(!shell.run("devices").out().contains("unavailable"), "there is no GPU");
        shell.save("1.mtx", "2 -1 . .; -1 2 -1 .; . -1 2 -1; . . -1 2");
        shell.save("2.mtx", "4 -2 . .; -2 4 -2 .; . -2 4 -2; . . -2 4");
        shell.save("b.mtx", "0;0;0;10");
        Shell.Result result = shell.run("solve 1.mtx 2.mtx -b b.mtx -o x.mtx --json --backend gpu --method " + method);
        assertThat(result.column("step")).containsExactly("factor", "refactor");
        assertThat(shell.numbers("x.mtx")).containsExactly(numbers("2 4 6 8 1 2 3 4"), within(1e-13));
    }

    @Test
    void anEmptyProblemSucceeds() throws IOException {
        Files.writeString(shell.folder().resolve("a.mtx"), "%%MatrixMarket matrix coordinate real general\n0 0 0\n");
        for (String method : List.of("auto", "lu", "cholesky", "banded", "block --block-size 2")) {
            Shell.Result result = shell.run("solve a.mtx -o x.mtx --json --method " + method);
            assertThat(result.column("n")).containsExactly(0);
            assertThat(result.err()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "jac_9241pegase_1 jac_9241pegase_2 jac_9241pegase_3, lu",
        "microgrid1000_1 microgrid1000_2, lu",
        "west2021, lu",
        "bcsstk16, cholesky",
        "young1c, lu",
        "mhd1280b, cholesky"
    })
    void publicMatricesAreSolved(String names, String method) throws IOException {
        String data = System.getenv("LADDER_DATA");
        assumeTrue(data != null && !data.isEmpty(), "LADDER_DATA is not set");
        List<String> words = new ArrayList<>(List.of("solve", "--json"));
        for (String name : names.split(" ")) {
            words.add(
                    Path.of(data, "matrices", name + ".mtx.gz").toAbsolutePath().toString());
        }
        List<Map<String, Object>> lines = shell.run(words).json();
        assertThat(lines).hasSize(words.size() - 2);
        for (int i = 0; i < lines.size(); i++) {
            assertThat(lines.get(i))
                    .containsEntry("method", method)
                    .containsEntry("step", i == 0 ? "factor" : "refactor");
            assertThat((double) lines.get(i).get("backward_error")).isBetween(0.0, 1e-14);
        }
    }
}
