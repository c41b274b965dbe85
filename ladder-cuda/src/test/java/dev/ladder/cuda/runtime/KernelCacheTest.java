package dev.ladder.cuda.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.cuda.driver.Binary;
import dev.ladder.cuda.driver.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelCacheTest {
    private static final Binary BINARY = new Binary("_Z4rotm", new byte[] {1, 2, 3, 4, 5});
    private static final Source SOURCE = KernelSources.of(Kernel.of("rotation.cu", "rotm"), 90, 90);

    @TempDir
    Path folder;

    private final AtomicInteger compilations = new AtomicInteger();

    private void fetch(Path from, String key) {
        Binary binary = new KernelCache(from).get(key, SOURCE, () -> {
            compilations.incrementAndGet();
            return BINARY;
        });
        assertThat(binary).usingRecursiveComparison().isEqualTo(BINARY);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }

    @Test
    void compilesEachKeyOnce() {
        List.of("a", "b", "a", "b").forEach(key -> fetch(folder, key));
        assertThat(compilations).hasValue(2);
    }

    @Test
    void everyInputOfTheCompilerIsPartOfTheKey() {
        List<Source> sources = List.of(
                SOURCE,
                new Source(
                        SOURCE.file(),
                        SOURCE.texts(),
                        SOURCE.kernel(),
                        List.of(SOURCE.options().getFirst())),
                new Source(SOURCE.file(), SOURCE.texts(), "rot", SOURCE.options()),
                new Source(SOURCE.file(), Map.of(SOURCE.file(), ""), SOURCE.kernel(), SOURCE.options()),
                KernelSources.of(Kernel.of("rotation.cu", "rotm"), 80, 80),
                KernelSources.of(Kernel.of("banded_sequential.cu", "solveSequentially"), 90, 90),
                KernelSources.of(Kernel.of("banded_sequential.cu", "solveSequentially"), 90, 75));
        for (Source source : sources) {
            new KernelCache(folder).get("13.0", source, () -> {
                compilations.incrementAndGet();
                return BINARY;
            });
        }
        assertThat(compilations).hasValue(sources.size());
    }

    @Test
    void replacesAnEntryThatIsCutShortOrAltered() throws IOException {
        fetch(folder, "a");
        Path entry = files().getFirst();
        byte[] whole = Files.readAllBytes(entry);
        for (int at = 0; at < whole.length; at++) {
            byte[] altered = whole.clone();
            altered[at] ^= 1;
            for (byte[] damaged : List.of(altered, Arrays.copyOf(whole, at))) {
                Files.write(entry, damaged);
                fetch(folder, "a");
                assertThat(entry).hasBinaryContent(whole);
            }
        }
    }

    @Test
    void concurrentWritersLeaveOneEntryForEachKey() throws Exception {
        try (var threads = Executors.newFixedThreadPool(8)) {
            for (var done : IntStream.range(0, 400)
                    .mapToObj(i -> threads.submit(() -> fetch(folder, "key" + i / 8)))
                    .toList()) {
                done.get();
            }
        }
        assertThat(files()).hasSize(50);
    }

    @Test
    void worksWithoutAUsableFolder() throws IOException {
        fetch(Files.createFile(folder.resolve("file")), "a");
        assertThat(compilations).hasValue(1);
    }
}
