package dev.ladder.cuda.runtime;

import dev.ladder.cuda.driver.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a kernel's file, and every file that it includes, from this module's resources. */
final class KernelSources {
    private static final Pattern INCLUDE = Pattern.compile("#include \"(.+)\"");

    private KernelSources() {}

    /** The code is for {@code architecture}, but uses only what {@code imitated}, which is no later, has too. */
    static Source of(Kernel kernel, int architecture, int imitated) {
        Map<String, String> texts = new TreeMap<>();
        read(kernel.file(), texts);
        List<String> options = new ArrayList<>(List.of("--gpu-architecture=sm_" + architecture, "--std=c++17"));
        if (imitated < architecture && texts.values().stream().anyMatch(text -> text.contains("ARCHITECTURE"))) {
            options.add("-DARCHITECTURE=" + 10 * imitated);
        }
        return new Source(kernel.file(), texts, kernel.expression(), options);
    }

    private static void read(String file, Map<String, String> texts) {
        if (texts.containsKey(file)) {
            return;
        }
        try (InputStream in = KernelSources.class.getResourceAsStream("/dev/ladder/cuda/kernels/" + file)) {
            String text = new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
            texts.put(file, text);
            INCLUDE.matcher(text).results().forEach(include -> read(include.group(1), texts));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
