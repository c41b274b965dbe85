package dev.ladder.benchmarks.block;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.NativeLibrary.Function;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The block Thomas algorithm on MKL's compact routines. It packs each block as it is needed, and unpacks only x. */
final class CompactLoop implements Runnable {
    /** Systems in each call: enough to share its cost, and few enough to stay in cache. */
    static final int CHUNK = 32;

    private static final int COLUMN_MAJOR = 102;
    private static final int PLAIN = 111;
    private static final int UPPER = 121;
    private static final int LOWER = 122;
    private static final int NON_UNIT = 131;
    private static final int UNIT = 132;
    private static final int LEFT = 141;

    private final BlockProblem<?> problem;
    private final Arena arena;
    private final int n;
    private final long format;
    private final Function pack;
    private final Function unpack;
    private final Function getrf;
    private final Function trsm;
    private final Function gemm;
    private final long info;

    /** For lower, diagonal, upper and x: each block's address in every member, block after block. */
    private final long[] tables;

    private final long packedBlocks;
    private final long packedSides;

    CompactLoop(NativeLibrary mkl, Arena arena, BlockProblem<?> problem) {
        String prefix = "mkl_" + Samples.letter(problem.type());
        this.problem = problem;
        this.arena = arena;
        this.n = problem.size();
        this.format = (int) mkl.function("mkl_get_format_compact", 0).call();
        this.pack = mkl.function(prefix + "gepack_compact", 9);
        this.unpack = mkl.function(prefix + "geunpack_compact", 9);
        this.getrf = mkl.function(prefix + "getrfnp_compact", 8);
        this.trsm = withScalars(mkl, prefix + "trsm_compact", 14, new TreeMap<>(Map.of(7, 1)));
        this.gemm = withScalars(mkl, prefix + "gemm_compact", 16, new TreeMap<>(Map.of(6, -1, 11, 1)));
        this.info = arena.allocate(JAVA_INT).address();
        this.tables = new long[] {
            table(problem.lower(), n * n),
            table(problem.diagonal(), n * n),
            table(problem.upper(), n * n),
            table(problem.x(), n)
        };
        this.packedBlocks =
                arena.allocate((problem.blocks() + 2) * side() * n, 64).address();
        this.packedSides = arena.allocate(problem.blocks() * side(), 64).address();
    }

    /** Binds the scalars at some positions. Real ones are passed by value, and complex ones by address. */
    private Function withScalars(NativeLibrary mkl, String symbol, int arity, NavigableMap<Integer, Integer> scalars) {
        ElementType<?> type = problem.type();
        MemoryLayout[] layouts = new MemoryLayout[arity];
        MemoryLayout scalar = type.isComplex() ? JAVA_LONG : type.isSinglePrecision() ? JAVA_FLOAT : JAVA_DOUBLE;
        Arrays.setAll(layouts, i -> scalars.containsKey(i) ? scalar : JAVA_LONG);
        MethodHandle handle = Linker.nativeLinker()
                .downcallHandle(mkl.symbols().findOrThrow(symbol), FunctionDescriptor.of(JAVA_LONG, layouts));
        for (Map.Entry<Integer, Integer> entry : scalars.descendingMap().entrySet()) {
            long value = type.isComplex() ? LapackLoop.scalar(arena, type, entry.getValue()) : entry.getValue();
            handle = MethodHandles.insertArguments(handle, entry.getKey(), value);
        }
        return new Function(handle.asSpreader(long[].class, arity - scalars.size()));
    }

    private long table(Buffer<?> buffer, int blockLength) {
        int count = problem.count();
        long blocks = buffer.length() / count / blockLength;
        MemorySegment table = arena.allocate(JAVA_LONG, blocks * count);
        for (long i = 0; i < blocks * count; i++) {
            long block = i % count * blocks + i / count;
            table.setAtIndex(
                    JAVA_LONG,
                    i,
                    buffer.segment().address()
                            + block * blockLength * buffer.type().bytes());
        }
        return table.address();
    }

    /** Returns the bytes of one packed column. */
    private long side() {
        return (long) CHUNK * n * problem.type().bytes();
    }

    @Override
    public void run() {
        int blocks = problem.blocks();
        long side = side();
        long block = side * n;
        long a = packedBlocks + blocks * block;
        long b = a + block;
        for (int first = 0; first < problem.count(); first += CHUNK) {
            for (int k = 0; k < blocks; k++) {
                long c = packedBlocks + k * block;
                long x = packedSides + k * side;
                move(pack, 1, first, k, b);
                move(pack, 3, first, k, x);
                if (k > 0) {
                    move(pack, 0, first, k - 1, a);
                    subtractProduct(b, a, c - block, n);
                    subtractProduct(x, a, x - side, 1);
                }
                getrf.call(COLUMN_MAJOR, n, n, b, n, info, format, CHUNK);
                divide(b, x, 1);
                if (k < blocks - 1) {
                    move(pack, 2, first, k, c);
                    divide(b, c, n);
                }
            }
            for (int k = blocks - 1; k >= 0; k--) {
                long x = packedSides + k * side;
                if (k < blocks - 1) {
                    subtractProduct(x, packedBlocks + k * block, x + side, 1);
                }
                move(unpack, 3, first, k, x);
            }
        }
    }

    private void move(Function direction, int operand, int first, int k, long packed) {
        long addresses = tables[operand] + ((long) k * problem.count() + first) * Long.BYTES;
        direction.call(COLUMN_MAJOR, n, operand == 3 ? 1 : n, addresses, n, packed, n, format, CHUNK);
    }

    private void subtractProduct(long c, long a, long b, int columns) {
        gemm.call(COLUMN_MAJOR, PLAIN, PLAIN, n, columns, n, a, n, b, n, c, n, format, CHUNK);
    }

    private void divide(long lu, long x, int columns) {
        trsm.call(COLUMN_MAJOR, LEFT, LOWER, PLAIN, UNIT, n, columns, lu, n, x, n, format, CHUNK);
        trsm.call(COLUMN_MAJOR, LEFT, UPPER, PLAIN, NON_UNIT, n, columns, lu, n, x, n, format, CHUNK);
    }
}
