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
    private static final int STRAND_WORDS = INPUT_WORDS + 5;

    /** What a launch adds its products to. */
    private static final int NOTHING = 0;

    private static final int ADDEND = 1;
    private static final int EARLIER_SUMS = 2;

    private final Gpu gpu;

    public CudaProducts(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> void multiply(List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> y) {
        multiplyStrands(strands, x, addend, null, y);
    }

    @Override
    public <T> void multiplyScaled(
            List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> exponents, Operand<T> y) {
        multiplyStrands(strands, x, addend, exponents, y);
    }

    private <T> void multiplyStrands(
            List<Strand<T>> strands,
            Operand<T> x,
            @Nullable Operand<T> addend,
            @Nullable Operand<T> exponents,
            Operand<T> y) {
        for (int first = 0; first == 0 || first < strands.size(); first += STRANDS_PER_LAUNCH) {
            Launch launch = launch("multiplyStrands", x, y, y.layout().columns());
            launch.struct(input(launch, first == 0 && addend != null ? addend : y))
                    .integer(first > 0 ? EARLIER_SUMS : addend == null ? NOTHING : ADDEND)
                    .struct(input(launch, exponents == null ? y : exponents))
                    .flag(exponents != null)
                    .struct(words(launch, strands, first))
                    .run();
        }
    }

    @Override
    public <T> void scaleRows(List<Strand<T>> strands, int below, Operand<T> scaled) {
        for (int first = 0; first < strands.size(); first += STRANDS_PER_LAUNCH) {
            Launch launch = launch("scaleRows", scaled, scaled, 1);
            launch.integer(below)
                    .integer(scaled.layout().columns() - 1)
                    .flag(first == 0)
                    .flag(first + STRANDS_PER_LAUNCH >= strands.size())
                    .struct(words(launch, strands, first))
                    .run();
        }
    }

    /** Returns one launch's {@code Strands}. */
    private static <T> long[] words(Launch launch, List<Strand<T>> strands, int first) {
        int count = Math.min(STRANDS_PER_LAUNCH, strands.size() - first);
        LongBuffer words =
                LongBuffer.allocate(1 + STRANDS_PER_LAUNCH * STRAND_WORDS).put(count);
        for (Strand<T> strand : strands.subList(first, first + count)) {
            words.put(input(launch, strand.entries())).put(strand.row()).put(strand.column());
            words.put(strand.length()).put(strand.offset()).put(strand.conjugate() ? 1 : 0);
        }
        return words.array();
    }

    @Override
    public <T> void multiply(BlockSystem<T> system, Operand<T> x, Operand<T> y) {
        Launch launch = launch("multiplyBlocks", x, y, y.layout().columns());
        launch.struct(input(launch, system.lower()))
                .struct(input(launch, system.diagonal()))
                .struct(input(launch, system.upper()))
                .integer(system.blockSize())
                .run();
    }

    /** Starts a launch whose first argument is a {@code Product}, with a task for each row of so many columns of y. */
    private Launch launch(String kernel, Operand<?> x, Operand<?> y, int columns) {
        Layout layout = y.layout();
        long entries = (long) layout.rows() * columns * y.count();
        boolean sideBySide = layout.batchAxes() > 0 && Math.abs(layout.batchStride(0)) < Math.abs(layout.increment());
        Launch launch = gpu.launch(Kernel.of("product.cu", kernel, y.type()));
        LongBuffer words = LongBuffer.allocate(2 * VIEW_WORDS + 4);
        words.put(launch.viewWords(x)).put(launch.viewWords(y));
        words.put(layout.rows()).put(columns).put(y.count()).put(sideBySide ? 1 : 0);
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
