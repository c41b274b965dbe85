package dev.ladder.cuda.product;

import static dev.ladder.cuda.runtime.Launch.VIEW_WORDS;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.ProductKernels;
import java.nio.LongBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Launches the kernels of {@code product.cu}. */
public final class CudaProducts implements ProductKernels {
    private static final int BLOCK = 256;
    private static final int BLOCKS_PER_MULTIPROCESSOR = 8;
    /** A kernel's arguments hold this many. Further launches add the other strands to y. */
    private static final int STRANDS_PER_LAUNCH = 16;

    private static final int INPUT_WORDS = VIEW_WORDS + 1;
    private static final int STRAND_WORDS = INPUT_WORDS + 4;

    private final Gpu gpu;

    public CudaProducts(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> void multiply(List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> y) {
        int first = 0;
        do {
            int count = Math.min(STRANDS_PER_LAUNCH, strands.size() - first);
            Launch launch = launch("multiplyStrands", x, y);
            LongBuffer words =
                    LongBuffer.allocate(1 + STRANDS_PER_LAUNCH * STRAND_WORDS).put(count);
            for (Strand<T> strand : strands.subList(first, first + count)) {
                words.put(input(launch, strand.entries())).put(strand.row()).put(strand.column());
                words.put(strand.length()).put(strand.conjugate() ? 1 : 0);
            }
            launch.struct(input(launch, first == 0 && addend != null ? addend : y))
                    .flag(first > 0 || addend != null)
                    .struct(words.array())
                    .run();
            first += count;
        } while (first < strands.size());
    }

    @Override
    public <T> void multiply(BlockSystem<T> system, Operand<T> x, Operand<T> y) {
        Launch launch = launch("multiplyBlocks", x, y);
        launch.struct(input(launch, system.lower()))
                .struct(input(launch, system.diagonal()))
                .struct(input(launch, system.upper()))
                .integer(system.blockSize())
                .run();
    }

    /** Starts a launch whose first argument is a {@code Product}. */
    private Launch launch(String kernel, Operand<?> x, Operand<?> y) {
        Layout layout = y.layout();
        long entries = (long) layout.rows() * layout.columns() * y.count();
        boolean sideBySide = layout.batchAxes() > 0 && Math.abs(layout.batchStride(0)) < Math.abs(layout.increment());
        Launch launch = gpu.launch(Kernel.of("product.cu", kernel, y.type()));
        LongBuffer words = LongBuffer.allocate(2 * VIEW_WORDS + 4);
        words.put(launch.viewWords(x)).put(launch.viewWords(y));
        words.put(layout.rows()).put(layout.columns()).put(y.count()).put(sideBySide ? 1 : 0);
        int resident = gpu.limits().residentBlocks(BLOCK, 0, BLOCKS_PER_MULTIPROCESSOR);
        return launch.grid(Math.min(Math.ceilDiv(entries, BLOCK), resident))
                .block(BLOCK)
                .struct(words.array());
    }

    private static long[] input(Launch launch, Operand<?> operand) {
        return LongBuffer.allocate(INPUT_WORDS)
                .put(launch.viewWords(operand))
                .put(operand.count() == 1 ? 1 : 0)
                .array();
    }
}
