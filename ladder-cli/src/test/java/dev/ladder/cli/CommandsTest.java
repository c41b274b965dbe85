package dev.ladder.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    private Shell shell;

    @BeforeEach
    void open(@TempDir Path folder) {
        shell = new Shell(folder);
    }

    @Test
    void theDemoPassesItsChecks() {
        Shell.Result result = shell.run("demo");
        assertThat(result.err()).isEmpty();
        assertThat(result.code()).isZero();
        assertThat(result.out().lines().filter(line -> line.endsWith(": ok"))).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "demo", "solve", "inspect", "devices", "completion"})
    void helpHasExamples(String command) {
        Shell.Result result = shell.run(command + " --help");
        assertThat(result.code()).isZero();
        assertThat(result.out()).contains("Usage: ladder", "Example");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "slove", "solve", "solve a.mtx --method qr", "solve a.mtx --backend tpu"})
    void badUsageExitsWithTwo(String line) {
        Shell.Result result = shell.run(line);
        assertThat(result.code()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("--help");
    }

    @Test
    void completionKnowsCommandsAndValues() {
        assertThat(shell.run("completion").out()).contains("inspect", "--block-size", "cholesky");
    }

    @Test
    void aMissingGpuIsAnErrorAndDevicesSaysWhy() throws IOException {
        Shell.Result devices = shell.run("devices");
        assertThat(devices.code()).isZero();
        assertThat(devices.out()).contains("cpu ", "gpu ");
        assumeTrue(devices.out().contains("unavailable"), "there is a GPU");
        shell.save("a.mtx", "1");
        Shell.Result result = shell.run("solve a.mtx --backend gpu");
        assertThat(result.code()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("GPU");
    }

    @Test
    void inspectDescribesTheMatrix() throws IOException {
        shell.save("a.mtx", "2 -1 . .; -1 2 -1 .; . -1 2 -1; . . -1 2");
        assertThat(shell.run("inspect a.mtx").out().replaceAll(" +", " "))
                .contains("size 4 x 4", "entries 10,", "structure tridiagonal", "symmetry symmetric")
                .contains("Cholesky (positive definite), 7 entries", "fill 1.00", "condition about 1.2e+01");
        shell.save("a.mtx", "1 2 3; 4 5 6");
        assertThat(shell.run("inspect a.mtx --plot a.png").out()).contains("2 x 3", "not square");
        assertThat(shell.folder().resolve("a.png")).exists();
    }

    @Test
    void thePictureShowsRowsDownAndColumnsAcross() throws IOException {
        shell.save("a.mtx", "1 2; . 3");
        assertThat(shell.run("inspect a.mtx --plot a.png").code()).isZero();
        BufferedImage image = ImageIO.read(shell.folder().resolve("a.png").toFile());
        int eighth = image.getWidth() / 8;
        int quarter = image.getHeight() / 4;
        int white = 0xFFFFFFFF;
        assertThat(image.getRGB(eighth, 3 * quarter)).isEqualTo(white);
        assertThat(image.getRGB(3 * eighth, quarter)).isNotEqualTo(white);
        assertThat(image.getRGB(5 * eighth, quarter)).isNotEqualTo(white);
    }

    @Test
    void aMistypedFunctionGetsSuggestions() {
        assertThat(shell.run("bench -f gtsv").err()).contains("there is no function gtsv; did you mean gtsv2");
    }

    @Test
    void precisionsHaveTheirPlainNames() throws IOException {
        shell.save("a.mtx", "3");
        shell.save("b.mtx", "1");
        shell.run("solve a.mtx -b b.mtx -o x.mtx --precision double");
        assertThat(shell.numbers("x.mtx")[0]).isCloseTo(1.0 / 3, within(1e-15));
        assertThat(shell.run("bench -f rotg -i 0 --precision double --json").column("precision"))
                .containsExactly("f64_r");
    }
}
