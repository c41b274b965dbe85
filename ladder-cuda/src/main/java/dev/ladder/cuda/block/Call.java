package dev.ladder.cuda.block;

import static dev.ladder.cuda.runtime.Launch.VIEW_WORDS;

import dev.ladder.cuda.referee.Docket;
import dev.ladder.cuda.referee.Hearing;
import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** The {@code Call} of {@code block_call.cuh}, in the making. What is not given is passed as zeros. */
final class Call {
    private static final int WORDS = 9 * VIEW_WORDS + 16;

    private final Gpu gpu;
    private final Plan plan;
    private final BlockSystem<?> matrices;
    private final Buffer<Int32> codes;
    private @Nullable Storage storage;
    private @Nullable Operand<?> x;
    private long blockStep;
    private int columns;
    private long findings;
    private long pending;
    private long scratch;

    /** The caller's blocks are also the factors, unless those are {@link #stored}. */
    Call(Gpu gpu, Plan plan, BlockSystem<?> matrices, Buffer<Int32> codes) {
        this.gpu = gpu;
        this.plan = plan;
        this.matrices = matrices;
        this.codes = codes;
    }

    Call stored(Storage factors) {
        storage = factors;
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

    /**
     * Takes work space for the sides given so far, and returns the address of {@code spareBytes} more. A pivoted call
     * has findings for each matrix and a flag for each line; then comes scratch memory that the kernels use in turn.
     */
    long takeWorkspace(boolean factors, long spareBytes) {
        long lines = plan.count() * Math.max(sidesPerMatrix(), 1);
        long noteBytes = 0;
        long scratchBytes = factors ? plan.windowBytes() : 0;
        if (plan.pivoted()) {
            noteBytes = Storage.aligned((long) plan.count() * Integer.BYTES + lines);
            scratchBytes = Math.max(scratchBytes, new Exchanges(gpu, plan).scratchBytes(sidesPerMatrix(), factors));
            scratchBytes = Math.max(scratchBytes, Hearing.scratchBytes(gpu.limits(), Docket.Band.of(matrices), lines));
        }
        long bytes = spareBytes + noteBytes + scratchBytes;
        long address = bytes == 0 ? 0 : gpu.workspace(bytes);
        findings = plan.pivoted() ? address + spareBytes : 0;
        pending = findings + (long) plan.count() * Integer.BYTES;
        scratch = address + spareBytes + noteBytes;
        return address;
    }

    long findings() {
        return findings;
    }

    long pending() {
        return pending;
    }

    long scratch() {
        return scratch;
    }

    long sidesPerMatrix() {
        return x == null ? 0 : (long) x.count() / plan.count() * columns;
    }

    /** Factors without exchanges. With {@code solves}, each matrix has one member of x, for which it solves too. */
    void factor(boolean solves) {
        Launch launch = plan.factoring(gpu);
        // The block Thomas algorithm leaves the lower blocks as they are, so a single launch need not copy them.
        boolean sharesLower = solves && plan.method() != Plan.Method.REDUCED;
        long windowLength = plan.method() == Plan.Method.LARGE ? plan.windowLength() : 0;
        launch.struct(words(launch, sharesLower, solves, windowLength)).run();
    }

    /** Solves with factors that have no exchanges. */
    void solve() {
        passTo(plan.solving(gpu, plan.count() * sidesPerMatrix()), 0).run();
    }

    void settle(long factorCodes, boolean allowsSingular) {
        new Hearing(codes.deviceAddress(), factorCodes, findings, pending, allowsSingular)
                .settle(gpu, Docket.of(matrices, x, columns, blockStep), scratch);
    }

    /** Adds this as the first argument, for a kernel whose crowds have windows of that length, if any. */
    Launch passTo(Launch launch, long windowLength) {
        return launch.struct(words(launch, false, true, windowLength));
    }

    private long[] words(Launch launch, boolean sharesLower, boolean withSides, long windowLength) {
        long[] sizes = {plan.size(), plan.blocks(), plan.count()};
        long[] lower = launch.viewWords(matrices.lower());
        long[] diagonal = launch.viewWords(matrices.diagonal());
        long[] upper = launch.viewWords(matrices.upper());
        LongBuffer words = LongBuffer.allocate(WORDS);
        words.put(lower).put(diagonal).put(upper).put(sizes);
        if (storage == null) {
            words.put(lower).put(diagonal).put(upper).put(sizes).put(new long[2 * VIEW_WORDS + 3]);
        } else {
            words.put(sharesLower ? lower : storage.view(0))
                    .put(storage.view(1))
                    .put(storage.view(2))
                    .put(sizes);
            words.put(storage.view(3)).put(storage.view(4));
            words.put(storage.exchanges()).put(storage.rowScales()).put(storage.declined());
        }
        if (x == null || !withSides) {
            words.put(new long[VIEW_WORDS + 3]);
        } else {
            words.put(launch.viewWords(x)).put(blockStep).put(columns).put(x.count());
        }
        long windows = plan.windowBytes(windowLength) > 0 ? scratch : 0;
        return words.put(codes.deviceAddress())
                .put(windows)
                .put(windowLength)
                .put(findings)
                .array();
    }
}
