package dev.ladder.cuda;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Nvcc;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kernels that serve both the banded and the block solvers. */
class SharedKernelsCompileTest {
    @Test
    void theRefereeCompilesForEveryType(@TempDir Path folder) throws Exception {
        Nvcc.assertCompiles(
                folder,
                Nvcc.TYPES.stream()
                        .flatMap(type -> Stream.of(true, false)
                                .map(pivoted -> Kernel.of("referee.cu", "referee", type, pivoted)))
                        .toList());
    }

    @Test
    void theCopyCompilesForEveryType(@TempDir Path folder) throws Exception {
        Nvcc.assertCompiles(
                folder,
                Nvcc.TYPES.stream()
                        .map(type -> Kernel.of("copy.cu", "copyScalars", type))
                        .toList());
    }
}
