package dev.ladder.cuda.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ladder.data.ElementType;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles kernels where there is no card to run them. */
public final class Nvcc {
    public static final List<ElementType<?>> TYPES =
            List.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128);

    private static final Pattern KERNEL = Pattern.compile(
            "__global__\\s+(?:__launch_bounds__\\(.*?\\)\\s+)?void\\s+(?:__launch_bounds__\\(.*?\\)\\s+)?(\\w+)");

    private Nvcc() {}

    /** Compiles instances from one file, which must cover all of its kernels. Skips the test if nvcc is missing. */
    public static void assertCompiles(Path folder, List<Kernel> instances) throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "nvcc"))),
                "nvcc is not installed");
        String file = instances.getFirst().file();
        Map<String, String> texts = KernelSources.of(instances.getFirst(), "").texts();
        assertThat(instances.stream().map(Kernel::name))
                .containsAll(KERNEL.matcher(texts.get(file))
                        .results()
                        .map(kernel -> kernel.group(1))
                        .toList());
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Files.writeString(folder.resolve(text.getKey()), text.getValue());
        }
        Files.writeString(
                folder.resolve("instances.cu"),
                instances.stream()
                        .map(kernel -> "(void*) " + kernel.expression())
                        .collect(Collectors.joining(",\n", "#include \"" + file + "\"\nvoid* instances[] = {", "};")));
        // Errors are the front end's to find, and optimizing would take most of the time.
        Process nvcc = new ProcessBuilder(
                        "nvcc", "-ptx", "--Ofast-compile=max", "-std=c++17", "-arch=sm_90", "instances.cu")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String log = new String(nvcc.getInputStream().readAllBytes());
        assertThat(nvcc.waitFor()).as(log).isZero();
    }
}
