package dev.ladder.cuda.banded;

import static dev.ladder.cuda.runtime.Launch.VIEW_WORDS;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedSystem;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** One call, as the kernels see it. Without {@code x}, only the codes are found. */
record BandedProblem(
        BandedSystem<?> system,
        boolean transposed,
        @Nullable Operand<?> x,
        long codesAddress) {
    private static final int SECTOR_BYTES = 32;
    private static final int OTHER_WORDS = 16;

    Sizes sizes() {
        return new Sizes(
                system.type(),
                system.diagonals().size() / 2,
                system.order(),
                members() * columns(),
                system.periodic(),
                system.pivoted());
    }

    Packing packing() {
        return Packing.of(system.diagonals(), x);
    }

    private long members() {
        return x == null ? system.count() : x.count();
    }

    private long columns() {
        return x == null ? 1 : x.layout().columns();
    }

    long sidesPerMatrix() {
        return members() / system.count() * columns();
    }

    /** Returns whether consecutive threads should take different lines, rather than parts of one. */
    boolean sideBySide() {
        return members() * columns() > 1
                && rowsAreApart(x == null ? system.diagonals().getFirst() : x);
    }

    static boolean rowsAreApart(Operand<?> operand) {
        return Math.abs(operand.layout().increment()) * operand.type().bytes() >= SECTOR_BYTES;
    }

    private boolean membersAdjoin() {
        if (x == null || x.layout().batchAxes() == 0) {
            return false;
        }
        Layout layout = x.layout();
        return Math.abs(layout.batchStride(0)) < Math.abs(layout.leadingDimension());
    }

    /** Starts a launch whose first argument is the {@code Problem} of {@code banded.cuh}. */
    Launch launch(Gpu gpu, Kernel kernel, Methods methods, Call.Workspace workspace) {
        Launch launch = gpu.launch(kernel);
        return launch.struct(words(launch, methods, workspace));
    }

    long[] words(Launch launch, Methods methods, Call.Workspace workspace) {
        LongBuffer words = LongBuffer.allocate((system.diagonals().size() + 1) * VIEW_WORDS + OTHER_WORDS);
        for (Operand<?> diagonal : transposed ? system.diagonals().reversed() : system.diagonals()) {
            words.put(launch.viewWords(diagonal));
        }
        words.put(x == null ? new long[VIEW_WORDS] : launch.viewWords(x));
        words.put(system.order()).put(system.count()).put(members()).put(columns());
        words.put(bit(transposed)).put(bit(system.pivoted())).put(bit(system.periodic()));
        words.put(bit(membersAdjoin()));
        words.put(bit(methods.dominant())).put(bit(methods.inverse())).put(bit(methods.partitioned()));
        words.put(workspace.findings())
                .put(codesAddress)
                .put(workspace.doubts())
                .put(workspace.pending());
        return words.array();
    }

    static long bit(boolean flag) {
        return flag ? 1 : 0;
    }
}
