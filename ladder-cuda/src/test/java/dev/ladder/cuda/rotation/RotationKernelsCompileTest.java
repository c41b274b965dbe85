package dev.ladder.cuda.rotation;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Nvcc;
import dev.ladder.data.ElementType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RotationKernelsCompileTest {
    @Test
    void everyKernelCompilesForEveryType(@TempDir Path folder) throws Exception {
        List<Kernel> applying = new ArrayList<>();
        List<Kernel> generating = new ArrayList<>();
        for (ElementType<?> type : Nvcc.TYPES) {
            applying.add(Kernel.of("rotation.cu", "rot", type, type));
            applying.add(Kernel.of("rotation.cu", "rot", type, type.realType()));
            applying.add(Kernel.of("rotation.cu", "rotm", type.realType()));
            generating.add(Kernel.of("givens.cu", "rotg", type));
            generating.add(Kernel.of("givens.cu", "rotmg", type.realType()));
        }
        Nvcc.assertCompiles(folder, applying);
        Nvcc.assertCompiles(folder, generating);
    }
}
