package dev.ladder.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each snippet on the CPU. Numbers or a constant in a comment give the value of the declaration before it. */
class ReadmeTest {
    private static final Pattern SNIPPET = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern CLAIM = Pattern.compile("(\\w+) = [^;]*;(?= +// (-?[\\d.]+(, -?[\\d.]+)*))");
    private static final Pattern CONSTANT = Pattern.compile("(\\w+) = [^;]*;(?= +// ([A-Z]+)\n)");

    private static final String PROGRAM = """
            import dev.ladder.*;
            import dev.ladder.banded.*;
            import dev.ladder.block.*;
            import dev.ladder.data.*;
            import dev.ladder.data.Buffer;
            import dev.ladder.io.*;
            import dev.ladder.rotation.*;
            import dev.ladder.sparse.*;

            void main() throws Exception {
            %s
            }

            void check(String expected, Enum<?> actual) {
                if (!actual.name().equals(expected)) {
                    throw new AssertionError(actual + " is not " + expected);
                }
            }

            void check(double[] expected, double... actual) {
                if (actual.length != expected.length
                        || !IntStream.range(0, actual.length).allMatch(i -> Math.abs(actual[i] - expected[i]) < 1e-12)) {
                    throw new AssertionError(Arrays.toString(actual) + " is not " + Arrays.toString(expected));
                }
            }
            """;

    private static final String JACOBIAN = """
            %%MatrixMarket matrix coordinate real general
            2 2 3
            1 2 2
            2 1 3
            2 2 1
            """;

    static Stream<String> snippets() throws IOException {
        return SNIPPET.matcher(Files.readString(Path.of("..", "README.md")))
                .results()
                .map(snippet -> snippet.group(1));
    }

    @ParameterizedTest(name = "snippet {index}")
    @MethodSource("snippets")
    void runsAndGivesTheValuesInItsComments(String snippet, @TempDir Path folder) throws Exception {
        assertThat(snippet).containsPattern(CLAIM);
        String checked = CLAIM.matcher(snippet).replaceAll("$0 check(new double[] {$2}, $1);");
        checked = CONSTANT.matcher(checked).replaceAll("$0 check(\"$2\", $1);");
        Files.writeString(
                folder.resolve("Snippet.java"), PROGRAM.formatted(checked.replace("Context.gpu()", "Context.cpu()")));
        Files.writeString(folder.resolve("jacobian.mtx"), JACOBIAN);
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "Snippet.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(jvm.getInputStream().readAllBytes());
        assertThat(jvm.waitFor()).as(output).isZero();
    }
}
