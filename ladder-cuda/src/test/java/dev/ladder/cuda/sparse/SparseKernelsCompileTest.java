package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Nvcc;
import dev.ladder.data.ElementType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparseKernelsCompileTest {
    @TempDir
    Path folder;

    @Test
    void schedules() throws Exception {
        List<Kernel> kernels = forEveryType("schedule.cu", "runWhenReady");
        for (ElementType<?> type : Nvcc.TYPES) {
            for (int width = 1; width <= FactorStorage.widest(type); width *= 2) {
                kernels.add(Kernel.of("schedule.cu", "runByLevels", type, width));
            }
        }
        Nvcc.assertCompiles(folder, kernels);
    }

    @Test
    void rows() throws Exception {
        Nvcc.assertCompiles(folder, forEveryType("sparse_rows.cu", "eliminateRows"));
    }

    @Test
    void fronts() throws Exception {
        List<Kernel> kernels = forEveryType("sparse_fronts.cu", "collectFactors");
        for (ElementType<?> type : Nvcc.TYPES) {
            int blocks = FrontalElimination.blocksPerMultiprocessor(type);
            kernels.add(Kernel.of("sparse_fronts.cu", "eliminateFronts", type, false, blocks));
            kernels.add(Kernel.of("sparse_fronts.cu", "eliminateFronts", type, true, blocks));
        }
        Nvcc.assertCompiles(folder, kernels);
    }

    @Test
    void values() throws Exception {
        Nvcc.assertCompiles(
                folder,
                forEveryType("sparse_values.cu", "assemble", "extract", "guardLu", "guardCholesky", "measureDrift"));
    }

    @Test
    void vectors() throws Exception {
        List<Kernel> kernels = forEveryType(
                "sparse_vectors.cu",
                "loadSides",
                "storeSolutions",
                "correct",
                "residual",
                "storeRefined",
                "loadProbe",
                "judgeProbe");
        kernels.add(Kernel.of("sparse_vectors.cu", "judge"));
        Nvcc.assertCompiles(folder, kernels);
    }

    @Test
    void givenFactors() throws Exception {
        Nvcc.assertCompiles(folder, forEveryType("csr.cu", "moveTriangles"));
        Nvcc.assertCompiles(
                folder,
                forEveryType(
                        "csr_audit.cu",
                        "multiplyUpper",
                        "judgeRows",
                        "loadProbes",
                        "measureProbes",
                        "judgeProbes",
                        "publishFactors"));
    }

    private static List<Kernel> forEveryType(String file, String... names) {
        List<Kernel> kernels = new ArrayList<>();
        for (String name : names) {
            Nvcc.TYPES.forEach(type -> kernels.add(Kernel.of(file, name, type)));
        }
        return kernels;
    }
}
