package dev.ladder.benchmarks.gpusparse;

import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;

/** cuDSS 0.7 with its default settings, and a uniform batch for more than one member. The constants are its header's. */
final class Cudss<T extends Scalar> implements Contender<T> {
    private static final int ANALYSIS = 0b11;
    private static final int FACTORIZATION = 1 << 2;
    private static final int REFACTORIZATION = 1 << 3;
    private static final int SOLVE = 0b111111 << 4;
    private static final int UNIFORM_BATCH_SIZE = 19;
    private static final int GENERAL = 0;
    private static final int POSITIVE_DEFINITE = 3;
    private static final int INT32 = 10;

    private final NativeLibrary library;
    private final NativeLibrary.Function execute;
    private final Buffer<Int32> pointers;
    private final Buffer<Int32> columns;
    private final Buffer<T> x;
    private final long handle;
    private final long config;
    private final long data;
    private final long matrix;
    private final long solution;
    private final long side;

    Cudss(Card card, NativeLibrary library, Batch<T> batch) {
        Rows rows = batch.problem().rows;
        int n = rows.order;
        int type = dataType(batch.problem().type);
        this.library = library;
        this.execute = library.function("cudssExecute", 7);
        this.pointers = card.context().copyOf(rows.pointers);
        this.columns = card.context().copyOf(rows.columns);
        this.x = card.context().allocate(batch.problem().type, batch.sides().length());
        this.handle = card.create(library, "cudssCreate");
        this.config = card.create(library, "cudssConfigCreate");
        library.check("cudssSetStream", handle, card.context().stream());
        try (Arena arena = Arena.ofConfined()) {
            var created = arena.allocate(ValueLayout.JAVA_LONG);
            library.check("cudssDataCreate", handle, created.address());
            this.data = created.get(ValueLayout.JAVA_LONG, 0);
            if (batch.count() > 1) {
                long count =
                        arena.allocateFrom(ValueLayout.JAVA_INT, batch.count()).address();
                library.check("cudssConfigSet", config, UNIFORM_BATCH_SIZE, count, Integer.BYTES);
            }
        }
        this.matrix = card.create(
                library,
                "cudssMatrixCreateCsr",
                n,
                n,
                rows.entries(),
                pointers.deviceAddress(),
                0,
                columns.deviceAddress(),
                batch.values().deviceAddress(),
                INT32,
                type,
                batch.problem().positiveDefinite ? POSITIVE_DEFINITE : GENERAL,
                0,
                0);
        this.solution = card.create(library, "cudssMatrixCreateDn", n, 1, n, x.deviceAddress(), type, 0);
        this.side = card.create(
                library, "cudssMatrixCreateDn", n, 1, n, batch.sides().deviceAddress(), type, 0);
        execute(ANALYSIS);
        execute(FACTORIZATION);
    }

    /** CUDA_R_32F, CUDA_R_64F, CUDA_C_32F or CUDA_C_64F. */
    private static int dataType(ElementType<?> type) {
        return (type.isComplex() ? 4 : 0) + (type.isSinglePrecision() ? 0 : 1);
    }

    private void execute(int phase) {
        NativeLibrary.require("cudssExecute", execute.call(handle, phase, config, data, matrix, solution, side));
    }

    @Override
    public String name() {
        return library.name();
    }

    @Override
    public void refactor() {
        execute(REFACTORIZATION);
    }

    @Override
    public void reset() {}

    @Override
    public void solve() {
        execute(SOLVE);
    }

    @Override
    public Buffer<T> solutions() {
        return x;
    }

    @Override
    public void close() {
        for (long descriptor : new long[] {matrix, solution, side}) {
            library.check("cudssMatrixDestroy", descriptor);
        }
        library.check("cudssDataDestroy", handle, data);
        library.check("cudssConfigDestroy", config);
        library.check("cudssDestroy", handle);
        pointers.close();
        columns.close();
        x.close();
    }
}
