package dev.ladder.rocm.internal.log;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Where each layer is written: the file that its variable names, else the common file, else standard error. */
final class Destinations implements AutoCloseable {
    private final Map<Layer, PrintStream> streams = new EnumMap<>(Layer.class);
    private final Map<Path, PrintStream> files = new HashMap<>();

    /** Whether a file's earlier contents stay. */
    enum Opening {
        REPLACE,
        APPEND
    }

    Destinations(String prefix, Opening opening) {
        for (Layer layer : Layer.values()) {
            String own = prefix + "_LOG_" + layer + "_PATH";
            String variable = Journal.variable(own).isEmpty() ? prefix + "_LOG_PATH" : own;
            String file = Journal.variable(variable);
            if (!file.isEmpty()) {
                Path path = Path.of(file).toAbsolutePath().normalize();
                streams.put(layer, files.computeIfAbsent(path, _ -> open(variable, path, opening)));
            }
        }
    }

    private PrintStream open(String variable, Path path, Opening opening) {
        try {
            FileOutputStream file = new FileOutputStream(path.toFile(), opening == Opening.APPEND);
            return new PrintStream(file, false, StandardCharsets.UTF_8);
        } catch (IOException e) {
            close();
            throw new IllegalArgumentException(variable + " names a file that cannot be written: " + e.getMessage(), e);
        }
    }

    void write(Layer layer, String text) {
        PrintStream stream = streams.getOrDefault(layer, System.err);
        stream.print(text);
        stream.flush();
    }

    /** Returns whether anything failed to reach its file. */
    boolean hasFailed() {
        return files.values().stream().anyMatch(PrintStream::checkError);
    }

    @Override
    public void close() {
        files.values().forEach(PrintStream::close);
    }
}
