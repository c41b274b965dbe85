package dev.ladder.benchmarks.gpusparse;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import dev.ladder.sparse.SparseLu;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * cuSOLVER RF on one matrix, in its fast mode for new values, starting from Ladder's pivots and factors. It knows only
 * double, and only the default stream, so each call ends by waiting for the card. Batches are left out because
 * {@code cusolverRfBatchAnalyze} crashes the process in CUDA 13.0.
 */
final class CusolverRf implements Contender<Float64> {
    private static final int FAST_MODE_ON = 1;

    private final NativeLibrary library = NativeLibrary.load("cuSOLVER RF", "libcusolver.so.12");
    private final NativeLibrary.Function awaitCard =
            NativeLibrary.load("CUDA", "libcuda.so.1").function("cuCtxSynchronize", 0);
    private final List<Buffer<?>> buffers = new ArrayList<>();
    private final Batch<Float64> batch;
    private final Buffer<Float64> x;
    private final long handle;
    private final Runnable resetValues;
    private final Runnable eliminate;
    private final Runnable substitute;

    CusolverRf(Card card, Batch<Float64> batch) {
        Rows rows = batch.problem().rows;
        int n = rows.order;
        this.batch = batch;
        this.handle = card.create(library, "cusolverRfCreate");
        this.x = onCard(batch.sides());
        library.check("cusolverRfSetResetValuesFastMode", handle, FAST_MODE_ON);
        try (SparseLu<Float64> lu = SparseLu.factor(SparseMatrix.of(batch.problem().pattern, rows.values))) {
            setUp(lu);
            long p = onCard(Buffer.wrap(lu.rowOrder())).deviceAddress();
            long q = onCard(Buffer.wrap(lu.columnOrder())).deviceAddress();
            long pointers = onCard(Buffer.wrap(rows.pointers)).deviceAddress();
            long columns = onCard(Buffer.wrap(rows.columns)).deviceAddress();
            long work = onCard(Buffer.wrap(new double[n])).deviceAddress();
            long values = batch.values().deviceAddress();
            this.resetValues =
                    bind("cusolverRfResetValues", n, rows.entries(), pointers, columns, values, p, q, handle);
            this.eliminate = bind("cusolverRfRefactor", handle);
            this.substitute = bind("cusolverRfSolve", handle, p, q, 1, work, n, x.deviceAddress(), n);
        }
        card.context().synchronize();
        library.check("cusolverRfAnalyze", handle);
    }

    private void setUp(SparseLu<Float64> lu) {
        try (Arena arena = Arena.ofConfined()) {
            LongStream.Builder arguments = LongStream.builder().add(lu.order());
            for (Rows rows : List.of(batch.problem().rows, new Rows(lu.lower()), new Rows(lu.upper()))) {
                arguments.add(rows.entries());
                arguments.add(arena.allocateFrom(JAVA_INT, rows.pointers).address());
                arguments.add(arena.allocateFrom(JAVA_INT, rows.columns).address());
                arguments.add(arena.allocateFrom(JAVA_DOUBLE, rows.values).address());
            }
            arguments.add(arena.allocateFrom(JAVA_INT, lu.rowOrder()).address());
            arguments.add(arena.allocateFrom(JAVA_INT, lu.columnOrder()).address());
            library.check("cusolverRfSetupHost", arguments.add(handle).build().toArray());
        }
    }

    private <T> Buffer<T> onCard(Buffer<T> source) {
        Buffer<T> copy = batch.context().copyOf(source);
        buffers.add(copy);
        return copy;
    }

    private Runnable bind(String symbol, long... arguments) {
        NativeLibrary.Function function = library.function(symbol, arguments.length);
        return () -> NativeLibrary.require(symbol, function.call(arguments));
    }

    @Override
    public String name() {
        return library.name();
    }

    @Override
    public void refactor() {
        resetValues.run();
        eliminate.run();
        NativeLibrary.require("cuCtxSynchronize", awaitCard.call());
    }

    @Override
    public void reset() {
        x.copyFrom(batch.sides());
        batch.context().synchronize();
    }

    @Override
    public void solve() {
        substitute.run();
        NativeLibrary.require("cuCtxSynchronize", awaitCard.call());
    }

    @Override
    public Buffer<Float64> solutions() {
        return x;
    }

    @Override
    public void close() {
        library.check("cusolverRfDestroy", handle);
        buffers.forEach(Buffer::close);
    }
}
