package dev.ladder.contract.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a program where no earlier test has left classes, threads or compiled code. */
public final class NewJvm {
    private NewJvm() {}

    /** Returns the output and error lines of a program that must succeed. */
    public static List<String> run(Class<?> program, String... flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(flags));
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> lines = jvm.inputReader().lines().toList();
        assertThat(jvm.waitFor())
                .as(() -> String.join("\n", lines.subList(Math.max(0, lines.size() - 40), lines.size())))
                .isZero();
        return lines;
    }

    /**
     * Runs a program that makes its own checks, under the first-tier compiler alone. That one removes no allocation,
     * and the program waits for it, so neither the bytes allocated nor the classes held depend on the clock.
     */
    public static void runRepeatably(Class<?> program) throws IOException, InterruptedException {
        run(program, "-XX:TieredStopAtLevel=1", "-Xbatch", "-XX:+UseSerialGC", "-Dladder.vectors=always");
    }
}
