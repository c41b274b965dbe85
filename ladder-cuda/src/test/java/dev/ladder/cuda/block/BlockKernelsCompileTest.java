package dev.ladder.cuda.block;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Nvcc;
import dev.ladder.data.ElementType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockKernelsCompileTest {
    /** A kernel that factors also solves, so the others add little and are compiled for one type. */
    @Test
    void everyKernelCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> kernels = new ArrayList<>();
        for (boolean pivoted : new boolean[] {false, true}) {
            for (ElementType<?> type : Nvcc.TYPES) {
                add(kernels, type, pivoted, true);
            }
            add(kernels, ElementType.FLOAT64, pivoted, false);
        }
        Nvcc.assertCompiles(folder, kernels);
    }

    private static void add(List<Kernel> kernels, ElementType<?> type, boolean pivoted, boolean factors) {
        kernels.add(Kernel.of("block.cu", "smallBlocks", type, 3, pivoted, factors));
        kernels.add(Kernel.of("block.cu", "reducedBlocks", type, 2, pivoted, factors));
        kernels.add(Kernel.of("block.cu", "largeBlocks", type, pivoted, factors));
    }
}
