package dev.ladder.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are SciPy's, and {@code write.py} beside them has the system. */
class FormatsTest {
    private static final double[] X = {1.5, -2, 3, 4.25, 10, 20, 30, 40};

    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        shell = new Shell(folder);
        copyAll(Path.of("src/test/resources/scipy"));
    }

    private void copyAll(Path source) throws IOException {
        try (Stream<Path> files = Files.list(source)) {
            for (Path file : files.toList()) {
                Files.write(file(file.getFileName().toString()), Files.readAllBytes(file));
            }
        }
    }

    private Path file(String name) {
        return shell.folder().resolve(name);
    }

    private double[] solve(String arguments) throws IOException {
        Shell.Result result = shell.run("solve " + arguments + " -o x.mtx");
        assertThat(result.err()).isEmpty();
        assertThat(result.code()).isZero();
        return shell.numbers("x.mtx");
    }

    private String refusal(String arguments) {
        Shell.Result result = shell.run("solve " + arguments);
        assertThat(result.code()).as(result.err()).isEqualTo(2);
        assertThat(result.err()).hasLineCount(1).doesNotContain("unexpected");
        assertThat(result.out()).isEmpty();
        return result.err();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "csr.npz",
                "csc.npz",
                "coo.npz",
                "one.mat",
                "problem.mat",
                "A.tar.gz",
                "several.mat --variable K",
                "problem.mat --variable=Problem.A",
                "A.tar.gz --variable=A.mtx"
            })
    void everyMatrixFormatGivesTheSameBits(String matrix) throws IOException {
        assertThat(solve(matrix + " -b two.mtx"))
                .containsExactly(X, within(1e-13))
                .containsExactly(solve("A.mtx -b two.mtx"));
        assertThat(shell.run("inspect " + matrix).out()).contains("4 x 4", "9, of which 0");
    }

    @ParameterizedTest
    @CsvSource({"b.npy, 4", "big-endian.npy, 4", "by-rows.npy, 8", "by-columns.npy, 8", "two.txt, 8", "two.csv, 8"})
    void everyFormatOfRightHandSidesGivesTheSameBits(String b, int length) throws IOException {
        assertThat(solve("A.mtx -b " + b)).containsExactly(Arrays.copyOf(solve("A.mtx -b two.mtx"), length));
    }

    @ParameterizedTest
    @CsvSource({"complex.npz, complex.npy", "complex.mat, complex.txt"})
    void complexValuesAreRead(String a, String b) throws IOException {
        assertThat(solve(a + " -b " + b))
                .containsExactly(new double[] {1.5, 10, -2, 20, 3, 30, 4.25, 40}, within(1e-13));
    }

    @Test
    void realFilesJoinAComplexRunAndKeepTheirPattern() throws IOException {
        assertThat(shell.run("solve complex.npz coo.npz one.mat A.tar.gz A.mtx -b b.npy --method lu --json -o x.mtx")
                        .column("step"))
                .containsExactly("factor", "refactor", "refactor", "refactor", "refactor");
        assertThat(Arrays.copyOfRange(shell.numbers("x.mtx"), 8, 24))
                .containsExactly(
                        new double[] {1.5, 0, -2, 0, 3, 0, 4.25, 0, 1.5, 0, -2, 0, 3, 0, 4.25, 0}, within(1e-13));
    }

    @Test
    void anInputIsNeverOverwritten() throws IOException {
        byte[] sides = Files.readAllBytes(file("two.csv"));
        byte[] matrix = Files.readAllBytes(file("A.mtx"));
        Files.createSymbolicLink(file("link.csv"), file("two.csv"));
        Files.createSymbolicLink(file("link.mtx"), file("A.mtx"));
        assertThat(refusal("A.mtx -b two.csv -o two.csv")).contains("would overwrite the right-hand sides");
        assertThat(refusal("A.mtx -b two.csv -o link.csv")).contains("would overwrite the right-hand sides");
        assertThat(refusal("csr.npz A.mtx -o link.mtx")).contains("would overwrite the matrix");
        assertThat(file("two.csv")).hasBinaryContent(sides);
        assertThat(file("A.mtx")).hasBinaryContent(matrix);
    }

    @Test
    void unsignedIntegersKeepTheirSign() throws IOException {
        assertThat(solve("several.mat --variable M -b unsigned.npy")).containsExactly(40070, 40120, 40160, 40290);
    }

    @Test
    void solutionsAreWrittenAsTheirNamesSay() throws IOException {
        for (String name : List.of("b.npy", "by-columns.npy", "complex.npy")) {
            assertThat(shell.run("solve several.mat --variable M -o x.NPY -b " + name)
                            .code())
                    .isZero();
            assertThat(file("x.NPY")).hasSameBinaryContentAs(file(name));
        }
        shell.run("solve several.mat --variable M -b two.mtx -o x.csv");
        assertThat(file("x.csv")).hasContent("9.0,70.0\n-7.0,120.0\n28.25,160.0\n31.25,290.0\n");
        shell.run("solve several.mat --variable M -b complex.npy -o x.txt --precision single");
        assertThat(Files.readAllLines(file("x.txt"))).startsWith("-61.0+79.0j");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.txt", "a.CSV", "a.mat", "a.npz", "a.rb", "a.dat", "a"})
    void matrixMarketIsReadUnderAnyName(String name) throws IOException {
        Files.copy(file("A.mtx"), file("m." + name));
        Files.copy(file("two.mtx"), file("b." + name));
        assertThat(solve("m." + name + " -b b." + name)).containsExactly(X, within(1e-13));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A.mtx two.mtx                 | if it is the right-hand side, write -b
            A.mtx two.csv                 | solve MATRIX -b
            dia.npz                       | tocsr()
            plain.npz                     | save_npz
            several.mat                   | choose one with --variable: M, K
            several.mat --variable full   | sparse(full)
            several.mat --variable k      | its variables are M, K, full
            logical.mat                   | is a logical matrix, whose values cannot be read; save it as double(L)
            eight.mat                     | save it as double(L)
            A.tar.gz --variable B         | has no member B
            csr.npz --variable K          | goes with .mat
            A.mtx -b object.npy           | holds objects
            A.mtx -b one.mat              | writematrix
            A.mtx -b b.npy --columns 1    | go with -b and a table
            A.mtx -o x.mat                | end the name in .mtx, .npy, .csv or .txt
            A.mtx -o x.xlsx               | end the name in
            """)
    void aSlipGetsItsRemedy(String arguments, String remedy) {
        assertThat(refusal(arguments)).contains(remedy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.RUA     | title               | Harwell-Boeing
            a.mat     | MATLAB 7.3 MAT-file | -v7
            a.mat     | # Created by Octave | Octave's own formats
            a.xlsx    | PK                  | save the sheet as .csv
            a.mtx.bz2 | BZh                 | unpack it first
            a.npz     | text                | is damaged, or is not an archive from
            a.tgz     | text                | is damaged, or is not a gzip
            a.dat     | 1                   | Other formats need their extension
            """)
    void aFormatThatIsNotReadIsNamed(String name, String content, String remedy) throws IOException {
        Files.writeString(file(name), content);
        assertThat(refusal(name)).contains(name, remedy);
    }

    /** These formats have checksums, so a changed byte is either refused or of no consequence. */
    @ParameterizedTest
    @ValueSource(strings = {"csc.npz", "problem.mat", "A.tar.gz"})
    void damageIsNeverMisread(String name) throws IOException {
        byte[] sound = Files.readAllBytes(file(name));
        for (int at = 0; at < sound.length; at += sound.length / 60) {
            byte[] changed = sound.clone();
            changed[at] ^= 0x10;
            for (byte[] bytes : List.of(changed, Arrays.copyOf(sound, at))) {
                Files.write(file(name), bytes);
                if (shell.run("solve " + name + " -b two.mtx -o x.mtx").code() == 0) {
                    assertThat(shell.numbers("x.mtx")).containsExactly(X, within(1e-13));
                } else {
                    assertThat(refusal(name)).contains(name);
                }
            }
        }
    }

    @Test
    void damageThatWouldTransposeTheMatrixIsRefused() throws IOException {
        String archive = Files.readString(file("csc.npz"), ISO_8859_1);
        Files.writeString(file("a.npz"), archive.replace("\ncsc", "\ncsr"), ISO_8859_1);
        assertThat(refusal("a.npz")).contains("the checksum of its array 'format' is wrong");
    }

    @Test
    void aSizeThatTheFileCannotHoldIsRefused() throws IOException {
        String array = Files.readString(file("by-rows.npy"), ISO_8859_1);
        Files.writeString(file("b.npy"), array.replace("2), }        ", "200000000), }"), ISO_8859_1);
        assertThat(refusal("A.mtx -b b.npy")).contains("promises more data than the 64 bytes");

        // After the header, the variable's flags, size and name, come the tag and the length of its row indices.
        ByteBuffer mat =
                ByteBuffer.wrap(Files.readAllBytes(file("complex.mat"))).order(ByteOrder.LITTLE_ENDIAN);
        Files.write(file("a.mat"), mat.putInt(180, 1 << 30).array());
        assertThat(refusal("a.mat")).contains("more data than a file of this length can hold");

        TarArchiveEntry member = new TarArchiveEntry("A/A.mtx");
        member.setSize(1L << 32);
        byte[] header = new byte[512];
        member.writeEntryHeader(header);
        try (OutputStream tar = new GZIPOutputStream(Files.newOutputStream(file("a.tar.gz")))) {
            tar.write(header);
        }
        assertThat(refusal("a.tar.gz")).contains("more data than a file of this length can hold");
    }

    @Test
    void theSamplesGiveOneSolution() throws IOException {
        String data = System.getenv("LADDER_DATA");
        assumeTrue(data != null && !data.isEmpty(), "LADDER_DATA is not set");
        copyAll(Path.of(data, "other-formats"));
        for (String a : List.of("A.mtx", "A.npz", "A.mat", "A.tar.gz")) {
            for (String b : List.of("b.npy", "b.csv", "b.txt")) {
                assertThat(solve(a + " -b " + b)).containsExactly(new double[] {1, 2, 3}, within(1e-14));
            }
        }
        assertThat(refusal("A.rua")).contains("Rutherford-Boeing", "hb_read");
    }
}
