package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Nvcc;
import dev.ladder.data.ElementType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BandedKernelsCompileTest {
    @Test
    void everyKernelCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> kernels = new ArrayList<>();
        for (ElementType<?> type : Nvcc.TYPES) {
            // The types take the packings in turn.
            Packing packing = Packing.values()[Nvcc.TYPES.indexOf(type) % Packing.values().length];
            for (String pass : List.of("WHOLE", "REDUCE", "SUBSTITUTE")) {
                kernels.add(Kernel.of("banded_dominant.cu", "solveDominant", type, pass, packing));
                kernels.add(Kernel.of("banded_dominant.cu", "solveDominantSides", type, pass));
            }
            for (int reach = 1; reach <= 2; reach++) {
                for (String name :
                        List.of("reduceChunks", "draftChunks", "reduceResiduals", "finishChunks", "classifyMatrices")) {
                    kernels.add(Kernel.of("banded_partitioned.cu", name, type, reach));
                }
                kernels.add(Kernel.of("banded_tree.cu", "solveSeparators", type, reach));
                for (String access : List.of("STAGED", "STREAMED")) {
                    kernels.add(Kernel.of("banded_sequential.cu", "solveSequentially", type, reach, access, packing));
                }
            }
            kernels.add(Kernel.of("banded_sequential.cu", "solveSequentially", type, 1, "FOLDED", packing));
            kernels.add(Kernel.of("banded_dominant.cu", "screenMatrices", type));
            kernels.add(Kernel.of("banded_copy.cu", "copyDiagonal", type));
        }
        for (List<Kernel> ofFile :
                kernels.stream().collect(Collectors.groupingBy(Kernel::file)).values()) {
            Nvcc.assertCompiles(folder, ofFile);
        }
    }
}
