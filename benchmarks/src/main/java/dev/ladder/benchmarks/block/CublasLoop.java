package dev.ladder.benchmarks.block;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.NativeLibrary.Function;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The block Thomas algorithm as a loop of cuBLAS's batched getrf, getrs and gemm, without pivoting. */
final class CublasLoop implements AutoCloseable {
    private final BlockProblem<?> problem;
    private final Arena arena = Arena.ofConfined();
    private final NativeLibrary cublas = NativeLibrary.load("cuBLAS", "libcublas.so.13");
    private final long handle;
    private final Function getrf;
    private final Function getrs;
    private final Function gemm;
    private final long one;
    private final long minusOne;
    private final long hostInfo = arena.allocate(JAVA_INT).address();
    private final Buffer<Int32> info;

    /** Each block's address in every member, block after block. */
    private final Buffer<Int32> diagonals;

    private final Buffer<Int32> uppers;
    private final Buffer<Int32> sides;

    CublasLoop(Card card, BlockProblem<?> problem) {
        String prefix = "cublas" + Samples.letter(problem.type()).toUpperCase(Locale.ROOT);
        int area = problem.size() * problem.size();
        this.problem = problem;
        this.handle = card.create(cublas, "cublasCreate_v2");
        cublas.check("cublasSetStream_v2", handle, card.context().stream());
        this.getrf = cublas.function(prefix + "getrfBatched", 7);
        this.getrs = cublas.function(prefix + "getrsBatched", 11);
        this.gemm = cublas.function(prefix + "gemmStridedBatched", 18);
        this.one = LapackLoop.scalar(arena, problem.type(), 1);
        this.minusOne = LapackLoop.scalar(arena, problem.type(), -1);
        this.info = card.context().allocate(ElementType.INT32, problem.count());
        this.diagonals = table(card, problem.diagonal(), area);
        this.uppers = table(card, problem.upper(), area);
        this.sides = table(card, problem.x(), problem.size());
    }

    private Buffer<Int32> table(Card card, Buffer<?> buffer, int blockLength) {
        int count = problem.count();
        long blocks = buffer.length() / count / blockLength;
        long[] addresses = new long[(int) blocks * count];
        Arrays.setAll(addresses, i -> at(buffer, (i % count * blocks + i / count) * blockLength));
        return card.context().copyOf(MemorySegment.ofArray(addresses).toArray(JAVA_INT));
    }

    private static long at(Buffer<?> buffer, long index) {
        return buffer.deviceAddress() + index * buffer.type().bytes();
    }

    private long entries(Buffer<Int32> table, int k) {
        return at(table, 2L * k * problem.count());
    }

    void factor() {
        int n = problem.size();
        for (int k = 0; k < problem.blocks(); k++) {
            NativeLibrary.require(
                    "getrf", getrf.call(handle, n, entries(diagonals, k), n, 0, info.deviceAddress(), problem.count()));
            if (k < problem.blocks() - 1) {
                divide(k, uppers, n);
                subtractProduct(problem.diagonal(), k + 1, problem.lower(), k, problem.upper(), k);
            }
        }
    }

    void solve() {
        for (int k = 0; k < problem.blocks(); k++) {
            if (k > 0) {
                subtractProduct(problem.x(), k, problem.lower(), k - 1, problem.x(), k - 1);
            }
            divide(k, sides, 1);
        }
        for (int k = problem.blocks() - 2; k >= 0; k--) {
            subtractProduct(problem.x(), k, problem.upper(), k, problem.x(), k + 1);
        }
    }

    private void divide(int k, Buffer<Int32> table, int columns) {
        int n = problem.size();
        NativeLibrary.require(
                "getrs",
                getrs.call(
                        handle,
                        0,
                        n,
                        columns,
                        entries(diagonals, k),
                        n,
                        0,
                        entries(table, k),
                        n,
                        hostInfo,
                        problem.count()));
    }

    /** Block i of c loses the product of block j of a and block k of b. */
    private void subtractProduct(Buffer<?> c, long i, Buffer<?> a, long j, Buffer<?> b, long k) {
        int n = problem.size();
        int count = problem.count();
        int columns = c.equals(problem.x()) ? 1 : n;
        long status = gemm.call(
                handle,
                0,
                0,
                n,
                columns,
                n,
                minusOne,
                at(a, j * n * n),
                n,
                a.length() / count,
                at(b, k * n * columns),
                n,
                b.length() / count,
                one,
                at(c, i * n * columns),
                n,
                c.length() / count,
                count);
        NativeLibrary.require("gemm", status);
    }

    @Override
    public void close() {
        cublas.check("cublasDestroy_v2", handle);
        List.of(info, diagonals, uppers, sides).forEach(Buffer::close);
        arena.close();
    }
}
