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
            String movers = List.of("WHOLE_WARP", "TEAM_IN_WARP", "WHOLE_BLOCK", "WHOLE_TEAM")
                    .get(Nvcc.TYPES.indexOf(type));
            boolean ring = type.isComplex();
            for (String pass : List.of("WHOLE", "REDUCE", "SUBSTITUTE")) {
                kernels.add(Kernel.of("banded_dominant.cu", "solveDominant", type, pass, ring, movers, packing));
                kernels.add(Kernel.of("banded_dominant.cu", "solveDominantSides", type, pass, !ring, "TEAM_IN_WARP"));
                ring = !ring;
            }
            kernels.add(Kernel.of("banded_step.cu", "stepDominant", type, type.isSinglePrecision()));
            for (int halfBandwidth = 1; halfBandwidth <= 2; halfBandwidth++) {
                for (String name : List.of(
                        "reduceChunks",
                        "draftChunks",
                        "reduceResiduals",
                        "correctChunks",
                        "finishChunks",
                        "classifyMatrices")) {
                    kernels.add(Kernel.of("banded_partitioned.cu", name, type, halfBandwidth));
                }
                kernels.add(Kernel.of("banded_tree.cu", "solveSeparators", type, halfBandwidth));
            }
            // This kernel is slow to compile, so the types also take its forms in turn.
            int turn = Nvcc.TYPES.indexOf(type);
            kernels.add(sequential(type, 1 + turn % 2, turn < 2 ? "STREAMED" : "STAGED", packing, true));
            kernels.add(sequential(type, 1, turn == 2 ? "FOLDED" : "BORDERED", packing, turn == 2));
            int rows = Math.min(16, 128 / type.bytes());
            kernels.add(Kernel.of("banded_inverse.cu", "solveByInverse", type, rows, 4 << 2 * turn, packing));
            kernels.add(Kernel.of("banded_dominant.cu", "screenMatrices", type));
        }
        for (List<Kernel> ofFile :
                kernels.stream().collect(Collectors.groupingBy(Kernel::file)).values()) {
            Nvcc.assertCompiles(folder, ofFile);
        }
    }

    private static Kernel sequential(
            ElementType<?> type, int halfBandwidth, String access, Packing packing, boolean pivoted) {
        return Kernel.of("banded_sequential.cu", "solveSequentially", type, halfBandwidth, access, packing, pivoted);
    }
}
