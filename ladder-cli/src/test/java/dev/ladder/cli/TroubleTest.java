package dev.ladder.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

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
            1 1 .; 1 2 1; . 1 1  | --method banded   | 1 | a.mtx: the matrix is singular to working precision: column 3
            1 1 .; 1 2 1; . 1 1  | --block-size 1    | 1 | working precision: column
            1 1 .; 1 2 1; . 1 1  | --method banded --transpose | 1 | working precision: column 3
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
            4 .; 1 4             | --method cholesky | 2 | If the file holds one triangle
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
        // In single precision these entries keep only a few digits, which the check takes from the file.
        shell.save("a.mtx", "3.3e-44 1.1e-44; 1.2e-44 3.7e-44");
        Shell.Result result = shell.run("solve a.mtx --precision s --method banded");
        assertThat(result.err()).contains("fails its check");
        assertThat(result.code()).isOne();
        assertThat(result.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"auto", "lu", "cholesky", "banded", "block --block-size 3"})
    void aSingularMatrixNeedsTheOption(String method) throws IOException {
        shell.save("a.mtx", "3 -1 -2; -1 2 -1; -2 -1 3");
        shell.save("b.mtx", "-5; 0; 5");
        Shell.Result refused = shell.run("solve a.mtx -b b.mtx -o x.mtx --method " + method);
        assertThat(refused.code()).isOne();
        assertThat(refused.err()).contains("singular to working precision", "fix one unknown", "--allow-singular");
        assertThat(shell.folder().resolve("x.mtx")).hasContent("old");

        assertThat(shell.run("solve a.mtx -b b.mtx -o x.mtx --allow-singular --method " + method)
                        .code())
                .isZero();
        double[] x = shell.numbers("x.mtx");
        assertThat(new double[] {x[1] - x[0], x[2] - x[0]}).containsExactly(new double[] {1, 2}, within(1e-12));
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
