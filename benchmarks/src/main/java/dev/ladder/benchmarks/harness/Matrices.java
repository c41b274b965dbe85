package dev.ladder.benchmarks.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The public matrices under {@code LADDER_DATA}. */
public final class Matrices {
    private Matrices() {}

    public static Optional<Path> find(String name) {
        return Optional.ofNullable(System.getenv("LADDER_DATA"))
                .map(folder -> Path.of(folder, "matrices", name + ".mtx.gz"))
                .filter(Files::exists);
    }

    public static Path path(String name) {
        return find(name).orElseThrow(() -> new MissingException("LADDER_DATA has no matrices/" + name + ".mtx.gz"));
    }
}
