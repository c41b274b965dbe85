package dev.ladder.cuda.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ladder.data.ElementType;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles kernels where there is no card to run them. */
public final class Nvcc {
    public static final List<ElementType<?>> TYPES =
            List.of(ElementType.FLOAT32, ElementType.FLOAT64, ElementType.COMPLEX64, ElementType.COMPLEX128);

    private static final Pattern KERNEL = Pattern.compile(
            "__global__\\s+(?:__launch_bounds__\\(.*?\\)\\s+)?void\\s+(?:__launch_bounds__\\(.*?\\)\\s+)?(\\w+)");
    private static final Pattern ENTRY =
            Pattern.compile("\\.entry _Z(\\d+)(\\w+).*?\\n}\\n\\s*(?=\\.|//|\\z)", Pattern.DOTALL);
    private static final Pattern STATIC_SHARED = Pattern.compile("\\.shared .* \\.b8 (\\w+)\\[(\\d+)]");
    private static final Pattern LAUNCH_BOUND = Pattern.compile("\\.maxntid (\\d+)");

    private Nvcc() {}

    /**
     * Compiles instances from one file, which must cover all of its kernels, and checks each {@link Footprint}.
     * Skips the test if nvcc is missing.
     */
    public static void assertCompiles(Path folder, List<Kernel> instances) throws Exception {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "nvcc"))),
                "nvcc is not installed");
        String file = instances.getFirst().file();
        Map<String, String> texts =
                KernelSources.of(instances.getFirst(), 90, 90).texts();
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
        assertFootprints(Files.readString(folder.resolve("instances.ptx")), instances);
    }

    private static void assertFootprints(String ptx, List<Kernel> instances) {
        Map<String, Integer> arrays = STATIC_SHARED
                .matcher(ptx)
                .results()
                .collect(Collectors.toMap(array -> array.group(1), array -> Integer.valueOf(array.group(2))));
        List<MatchResult> entries = ENTRY.matcher(ptx).results().toList();
        assertThat(entries).hasSize(Set.copyOf(instances).size());
        for (MatchResult entry : entries) {
            String name = entry.group(2).substring(0, Integer.parseInt(entry.group(1)));
            // The mangled name ends its template arguments with Lb0EE if the last is false.
            Footprint footprint = Footprint.of(entry.group(2).contains("Lb0EEv") ? name + "<false>" : name);
            Matcher bound = LAUNCH_BOUND.matcher(entry.group());
            assertThat(footprint.mostThreads())
                    .as("the threads of " + entry.group(2))
                    .isLessThanOrEqualTo(bound.find() ? Integer.parseInt(bound.group(1)) : 256);
            if (entry.group().contains("dynamicShared")) {
                assertThat(arrays.keySet().stream()
                                .filter(entry.group()::contains)
                                .mapToInt(arrays::get)
                                .sum())
                        .as("the static shared memory of " + entry.group(2))
                        .isLessThanOrEqualTo(footprint.staticSharedBytes());
            }
        }
    }
}
