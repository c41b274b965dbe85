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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code Call} of {@code block_call.cuh}, in the making. What is not given is passed as zeros. */
final class Call {
    private static final int WORDS = 9 * VIEW_WORDS + 18;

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
    private long ledgers;
    private long scratch;
    private boolean keepsFactors;
    private boolean takesDeclined;

    /** The caller's blocks are also the factors, unless those are {@link #stored}. */
    Call(Gpu gpu, Plan plan, BlockSystem<?> matrices, Buffer<Int32> codes) {
        this.gpu = gpu;
        this.plan = plan;
        this.matrices = matrices;
        this.codes = codes;
    }

    /** Factors are {@code kept} if they serve more calls than one. */
    Call stored(Storage factors, boolean kept) {
        storage = factors;
        keepsFactors = kept;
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
     * has findings for each matrix and a flag for each line; then come the ledgers of gangs, and scratch memory that the kernels use in turn.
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
        long bytes = spareBytes + noteBytes + CyclicReduction.ledgerBytes(plan) + scratchBytes;
        long address = bytes == 0 ? 0 : gpu.workspace(bytes);
        findings = plan.pivoted() ? address + spareBytes : 0;
        pending = findings + (long) plan.count() * Integer.BYTES;
        ledgers = address + spareBytes + noteBytes;
        scratch = ledgers + CyclicReduction.ledgerBytes(plan);
        return address;
    }

    long findings() {
        return findings;
    }

    long pending() {
        return pending;
    }

    long ledgers() {
        return ledgers;
    }

    long scratch() {
        return scratch;
    }

    long sidesPerMatrix() {
        return x == null ? 0 : (long) x.count() / plan.count() * columns;
    }

    /** Keeps {@link #factor} and {@link #solve} to the matrices that another method has declined. */
    Call takingDeclined() {
        takesDeclined = true;
        return this;
    }

    /** Factors by the block Thomas algorithm. */
    void factor() {
        long windowLength = plan.method() == Plan.Method.LARGE ? plan.windowLength() : 0;
        passToThomas(plan.factoring(gpu), windowLength).run();
    }

    /** Solves for the one side of each strictly dominant matrix, declines the others, and leaves no factors. */
    void solveDominant() {
        passTo(plan.inOnePass(gpu), 0).run();
    }

    /** Solves with the factors of the block Thomas algorithm. */
    void solve() {
        passToThomas(plan.solving(gpu, plan.count() * sidesPerMatrix()), 0).run();
    }

    /** Says that the remaining steps serve only matrices that have been declined, are in doubt or have failed. */
    void fallBack(long factorCodes, boolean screened) {
        long declined = screened ? Objects.requireNonNull(storage).declined() : 0;
        gpu.restIsIdleIfZero(plan.count(), declined, findings, codes.deviceAddress(), factorCodes);
    }

    void settle(long factorCodes, boolean allowsSingular) {
        new Hearing(codes.deviceAddress(), factorCodes, findings, pending, allowsSingular)
                .settle(gpu, Docket.of(matrices, x, columns, blockStep), scratch);
    }

    /** Adds this as the first argument, for a kernel whose crowds have windows of that length, if any. */
    Launch passTo(Launch launch, long windowLength) {
        return launch.struct(words(launch, false, windowLength));
    }

    /** That algorithm leaves the lower blocks as they are, so only factors that outlive the call need a copy of them. */
    private Launch passToThomas(Launch launch, long windowLength) {
        return launch.struct(words(launch, !keepsFactors, windowLength));
    }

    private long[] words(Launch launch, boolean sharesLower, long windowLength) {
        long[] sizes = {plan.size(), plan.blocks(), plan.count()};
        long[] lower = launch.viewWords(matrices.lower());
        long[] diagonal = launch.viewWords(matrices.diagonal());
        long[] upper = launch.viewWords(matrices.upper());
        LongBuffer words = LongBuffer.allocate(WORDS);
        words.put(lower).put(diagonal).put(upper).put(sizes);
        if (storage == null) {
            words.put(lower).put(diagonal).put(upper).put(sizes).put(new long[2 * VIEW_WORDS + 4]);
        } else {
            words.put(sharesLower ? lower : storage.view(0))
                    .put(storage.view(1))
                    .put(storage.view(2))
                    .put(sizes);
            words.put(storage.view(3)).put(storage.view(4));
            words.put(storage.exchanges())
                    .put(storage.rowScales())
                    .put(storage.declined())
                    .put(storage.checks());
        }
        if (x == null) {
            words.put(new long[VIEW_WORDS + 3]);
        } else {
            words.put(launch.viewWords(x)).put(blockStep).put(columns).put(x.count());
        }
        long windows = plan.windowBytes(windowLength) > 0 ? scratch : 0;
        return words.put(codes.deviceAddress())
                .put(windows)
                .put(windowLength)
                .put(findings)
                .put(takesDeclined ? 1 : 0)
                .array();
    }
}
