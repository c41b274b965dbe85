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
        for (ElementType<?> type : Nvcc.TYPES) {
            add(kernels, type, true);
        }
        add(kernels, ElementType.FLOAT64, false);
        Nvcc.assertCompiles(folder, kernels);
    }

    private static void add(List<Kernel> kernels, ElementType<?> type, boolean factors) {
        kernels.add(Kernel.of("block.cu", "smallBlocks", type, 3, factors));
        kernels.add(Kernel.of("block.cu", "reducedBlocks", type, 2, type.isSinglePrecision(), factors));
        kernels.add(Kernel.of("block.cu", "largeBlocks", type, factors));
    }

    @Test
    void everyPivotedKernelCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> kernels = new ArrayList<>();
        for (ElementType<?> type : Nvcc.TYPES) {
            for (String name : List.of("screenRows", "factorLarge", "checkLarge")) {
                kernels.add(Kernel.of("block_pivoted.cu", name, type));
            }
            kernels.add(Kernel.of("block_pivoted.cu", "factorSmall", type, 3));
            kernels.add(Kernel.of("block_pivoted.cu", "checkSmall", type, 3));
        }
        Nvcc.assertCompiles(folder, kernels);
    }
}
