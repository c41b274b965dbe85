package dev.ladder.cuda.product;

import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Nvcc;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProductKernelsCompileTest {
    @Test
    void everyKernelCompilesForEveryType(@TempDir Path folder) throws Exception {
        Nvcc.assertCompiles(
                folder,
                Nvcc.TYPES.stream()
                        .flatMap(type -> Stream.of("multiplyStrands", "scaleRows", "multiplyBlocks")
                                .map(name -> Kernel.of("product.cu", name, type)))
                        .toList());
    }
}
