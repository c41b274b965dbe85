package dev.ladder.contract.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** The public test data in the folder that {@code LADDER_DATA} names. */
public final class SharedData {
    private SharedData() {}

    /** Returns a file or folder. Skips the test if the variable is unset, and fails it if the file is missing. */
    public static Path path(String relative) {
        String folder = System.getenv("LADDER_DATA");
        assumeTrue(folder != null && !folder.isEmpty(), "LADDER_DATA is not set");
        Path path = Path.of(folder, relative);
        assertThat(path).exists();
        return path;
    }
}
