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
    @Test
    void everyKernelCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> kernels = new ArrayList<>();
        for (ElementType<?> type : Nvcc.TYPES) {
            kernels.add(Kernel.of("block.cu", "factorThomasSmall", type, 3));
            kernels.add(Kernel.of("block.cu", "solveThomasSmall", type, 3));
            kernels.add(Kernel.of("block.cu", "factorThomasLarge", type, !type.isComplex()));
            kernels.add(Kernel.of("block.cu", "solveThomasLarge", type));
        }
        Nvcc.assertCompiles(folder, kernels);
    }

    @Test
    void theKernelOfOnePassCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> kernels = new ArrayList<>();
        for (ElementType<?> type : Nvcc.TYPES) {
            kernels.add(Kernel.of("block_dominant.cu", "dominantBlocks", type, type.isComplex() ? 3 : 9));
        }
        Nvcc.assertCompiles(folder, kernels);
    }

    @Test
    void cyclicReductionCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> kernels = new ArrayList<>();
        for (ElementType<?> type : Nvcc.TYPES) {
            kernels.add(Kernel.of("block_reduction.cu", "reduceBlocks", type, 2));
            kernels.add(Kernel.of("block_reduction.cu", "solveReduced", type, 2));
        }
        Nvcc.assertCompiles(folder, kernels);
    }

    @Test
    void everyPivotedKernelCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> kernels = new ArrayList<>();
        for (ElementType<?> type : Nvcc.TYPES) {
            for (String name : List.of("screenRows", "checkLarge")) {
                kernels.add(Kernel.of("block_pivoted.cu", name, type));
            }
            kernels.add(Kernel.of("block_pivoted.cu", "factorLarge", type, type.isComplex()));
            kernels.add(Kernel.of("block_pivoted.cu", "factorSmall", type, 3));
            kernels.add(Kernel.of("block_pivoted.cu", "checkSmall", type, 3));
        }
        Nvcc.assertCompiles(folder, kernels);
    }
}
