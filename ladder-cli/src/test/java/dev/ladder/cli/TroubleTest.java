package dev.ladder.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TroubleTest {
    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        shell.save("two.mtx", "1; 2");
        shell.save("nan.mtx", "1; nan");
        shell.save("good.mtx", "2 1; 1 2");
        Files.writeString(folder.resolve("x.mtx"), "old");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 2 3; 4 5 6         | --json            | 2 | a.mtx: the matrix is not square: it has 2 rows and 3 columns
            1 2; nan 4           | --json            | 2 | a.mtx: entry (2, 1) is NaN
            1 0:-inf; 3 4        | --json            | 2 | a.mtx: entry (1, 2) is infinite
            1 1e300; 3 4         | --precision s     | 2 | a.mtx: entry (1, 2) is 1.0E300, beyond the range of single
            1 .; . 1e-50         | --precision s     | 1 | entry (2, 2), 1.0E-50, rounds to zero; try --precision d
            1 2; . .             | --json            | 1 | a.mtx: the matrix is structurally singular: row 2 is empty
            . 2; . 3             | --json            | 1 | structurally singular: column 1 is empty
            1 1 1; 1 . .; 1 . .  | --json            | 1 | a.mtx: the matrix is structurally singular
            1 0; 3 0             | --method lu       | 1 | column 2
            1 1 .; 1 2 1; . 1 1  | --method banded   | 1 | a.mtx: the matrix is singular: column 3 has no nonzero pivot
            1 1 .; 1 2 1; . 1 1  | --block-size 1    | 1 | singular: column
            1 1 .; 1 2 1; . 1 1  | --method banded --transpose | 1 | singular: row 3
            1 .; . -1            | --method cholesky | 1 | not positive definite: the pivot of column 2
            4 1; 2 4             | --method cholesky | 2 | not symmetric: entry (2, 1) is 2.0, but (1, 2) is 1.0
            4 1; . 4             | --method cholesky | 2 | not symmetric: entry (1, 2) is 1.0, but (2, 1) is absent
            4 0:1; 0:1 4         | --method cholesky | 2 | not Hermitian
            1e-308 .; . 1e-308   | -b two.mtx        | 1 | a.mtx
            1 . .; . 1 .; . . 1  | -b two.mtx        | 2 | two.mtx: the right-hand side has 2 rows, but
            1 .; . 1             | -b nan.mtx        | 2 | nan.mtx: entry (2, 1) is NaN
            1 . .; . 1 .; . . 1  | good.mtx          | 2 | cannot put their solutions in one array
            1 . 1; . 1 .; . . 1  | --method block --block-size 1 | 2 | entry (1, 3) lies outside the blocks
            1 . 1; . 1 .; . . 1  | --method block --block-size 2 | 2 | not a multiple
            1 . . 1 .; . 1 . . .; . . 1 . .; . . . 1 .; . . . . 1 | --method banded | 2 | entry (1, 4) lies outside
            1,5                  | --json            | 2 | a.mtx, line 3: the value is '1,5'
            1                    | missing.mtx       | 2 | missing.mtx: no such file
            1                    | --method block    | 2 | needs --block-size
            1                    | --block-size 0    | 2 | at least 1
            1                    | --method lu --block-size 1 | 2 | goes with
            1                    | --threads 0       | 2 | at least 1
            """)
    void troubleIsNamedAndNothingIsWritten(String a, String options, int code, String cause) throws IOException {
        shell.save("a.mtx", a);
        Shell.Result result = shell.run("solve a.mtx -o x.mtx " + options);
        assertThat(result.err()).startsWith("ladder: ").contains(cause).hasLineCount(1);
        assertThat(result.code()).isEqualTo(code);
        assertThat(result.out()).isEmpty();
        assertThat(shell.folder().resolve("x.mtx")).hasContent("old");
    }

    @Test
    void aLaterFailureLeavesTheOutputAlone() throws IOException {
        shell.save("singular.mtx", "1 1; 1 1");
        Shell.Result result = shell.run("solve good.mtx singular.mtx -o x.mtx --json");
        assertThat(result.code()).isOne();
        assertThat(result.out()).hasLineCount(1);
        assertThat(result.err()).contains("singular.mtx: the matrix is singular");
        assertThat(shell.folder().resolve("x.mtx")).hasContent("old");
    }

    @Test
    void aSolutionWithALargeBackwardErrorIsNotReported() throws IOException {
        // Partial pivoting doubles the last column of this matrix at each of its 80 steps.
        StringBuilder a = new StringBuilder();
        for (int i = 0; i < 80; i++) {
            a.append("-1 ".repeat(i))
                    .append("1 ")
                    .append(". ".repeat(79 - i))
                    .append(1 + 0.01 * i)
                    .append(";");
        }
        shell.save("a.mtx", a + "-1 ".repeat(80) + "1");
        Shell.Result forced = shell.run("solve a.mtx --method block --block-size 81");
        assertThat(forced.err()).contains("fails its check");
        assertThat(forced.code()).isOne();
        assertThat(forced.out()).isEmpty();
    }

    @Test
    void aHugeOrderWithFewEntriesCostsNoMemory() throws IOException {
        Files.writeString(
                shell.folder().resolve("a.mtx"),
                "%%MatrixMarket matrix coordinate real general\n2000000000 2000000000 2\n1 1 1\n1999999999 2 1\n");
        assertThat(shell.run("solve a.mtx").err()).contains("row 2 is empty");
        assertThat(shell.run("inspect a.mtx").out()).contains("row 2 is empty");
    }

    @Test
    void aMistakenOutputIsRefusedBeforeSolving() {
        assertThat(shell.run("solve good.mtx -o good.mtx").err()).contains("would overwrite the matrix");
        assertThat(shell.run("solve good.mtx -o no/x.mtx").err()).contains("its folder does not exist");
    }

    @Test
    void aBlockSizeThatDoesNotFitIsPassedOverWithAWarning() throws IOException {
        Shell.Result result = shell.run("solve good.mtx --block-size 3 --json");
        assertThat(result.column("method")).containsExactly("cholesky");
        assertThat(result.err()).contains("warning", "not a multiple");
    }
}
