package dev.ladder.cuda.block;

import dev.ladder.cuda.block.Plan.Step;
import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The argument of a kernel in {@code block.cu}, in the making. What is not given is passed as zeros. */
final class Call {
    private static final int VIEW_WORDS = 7;

    private final Gpu gpu;
    private final Plan plan;
    private @Nullable BlockSystem<?> matrices;
    private @Nullable Storage storage;
    private @Nullable Operand<?> x;
    private long blockStep;
    private int columns;
    private long windows;

    Call(Gpu gpu, Plan plan) {
        this.gpu = gpu;
        this.plan = plan;
    }

    /** Gives the caller's blocks, which are also the factors unless those are {@link #stored}. */
    Call matrices(BlockSystem<?> system) {
        matrices = system;
        return this;
    }

    Call stored(Storage factors) {
        storage = factors;
        return this;
    }

    Call windowsAt(long address) {
        windows = plan.windowBytes() > 0 ? address : 0;
        return this;
    }

    Call sides(Operand<?> ordinary) {
        x = ordinary;
        columns = ordinary.layout().columns();
        blockStep = plan.size() * ordinary.layout().increment();
        return this;
    }

    Call blockRows(Operand<?> sideBySide) {
        x = sideBySide;
        columns = sideBySide.layout().columns() / plan.blocks();
        blockStep = columns * sideBySide.layout().leadingDimension();
        return this;
    }

    void run(Step step, Buffer<Int32> codes) {
        int members = x == null ? 0 : x.count();
        Launch launch = plan.launch(gpu, step, step == Step.SOLVE ? (long) members * columns : plan.count());
        long[] sizes = {plan.size(), plan.blocks(), plan.count()};
        long[] none = new long[VIEW_WORDS];
        long[] lower = matrices == null ? none : launch.viewWords(matrices.lower());
        long[] diagonal = matrices == null ? none : launch.viewWords(matrices.diagonal());
        long[] upper = matrices == null ? none : launch.viewWords(matrices.upper());
        long[] given = join(lower, diagonal, upper, sizes);
        long[] factors = join(given, none, none, new long[2]);
        if (storage != null) {
            // The block Thomas algorithm leaves the lower blocks as they are, so a single launch need not copy them.
            boolean sharesLower = step == Step.FACTOR && x != null && plan.diagonals() == 3;
            factors = join(
                    sharesLower ? lower : storage.view(0),
                    storage.view(1),
                    storage.view(2),
                    sizes,
                    storage.view(3),
                    storage.view(4),
                    new long[] {storage.exchanges(), storage.reduced()});
        }
        long[] sides = join(x == null ? none : launch.viewWords(x), new long[] {blockStep, columns, members});
        launch.struct(join(given, factors, sides, new long[] {codes.deviceAddress(), windows, plan.windowLength()}))
                .run();
    }

    private static long[] join(long[]... parts) {
        long[] words = new long[0];
        for (long[] part : parts) {
            words = Arrays.copyOf(words, words.length + part.length);
            System.arraycopy(part, 0, words, words.length - part.length, part.length);
        }
        return words;
    }
}
