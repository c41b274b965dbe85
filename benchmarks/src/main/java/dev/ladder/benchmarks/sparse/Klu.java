package dev.ladder.benchmarks.sparse;

import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.data.Transpose;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/** SuiteSparse's KLU with its default settings, on one matrix. */
final class Klu implements AutoCloseable {
    private static final int COMMON_BYTES = 512;

    /** Offsets in {@code klu_numeric} of lnz, unz and nzoff. */
    private static final long[] ENTRY_COUNTS = {8, 12, 160};

    private final NativeLibrary library = NativeLibrary.load("KLU", "libklu.so");
    private final NativeLibrary.Function analyze = library.function("klu_analyze", 4);
    private final NativeLibrary.Function factor = library.function("klu_factor", 5);
    private final NativeLibrary.Function refactor = library.function("klu_refactor", 6);
    private final NativeLibrary.Function solve = library.function("klu_solve", 6);
    private final NativeLibrary.Function solveTransposed = library.function("klu_tsolve", 6);
    private final NativeLibrary.Function freeSymbolic = library.function("klu_free_symbolic", 2);
    private final NativeLibrary.Function freeNumeric = library.function("klu_free_numeric", 2);
    private final Arena arena = Arena.ofConfined();
    private final long common = arena.allocate(COMMON_BYTES, Long.BYTES).address();
    private final MemorySegment handle = arena.allocate(ValueLayout.JAVA_LONG);
    private final int order;
    private final long pointers;
    private final long rows;
    private final long values;
    private long symbolic;
    private long numeric;

    Klu(Problem problem) {
        order = problem.order();
        pointers = arena.allocateFrom(ValueLayout.JAVA_INT, problem.pointers()).address();
        rows = arena.allocateFrom(ValueLayout.JAVA_INT, problem.rows()).address();
        values = copyOf(problem.values()).address();
        require("klu_defaults", library.function("klu_defaults", 1).call(common));
        analyseAndFactor();
    }

    MemorySegment copyOf(double[] array) {
        return arena.allocateFrom(ValueLayout.JAVA_DOUBLE, array);
    }

    /** Call {@link #free} first. */
    void analyseAndFactor() {
        symbolic = analyze.call(order, pointers, rows, common);
        numeric = factor.call(pointers, rows, values, symbolic, common);
        require("klu_factor", numeric == 0 ? 0 : 1);
    }

    void refactor() {
        refactor(values);
    }

    void refactor(long newValues) {
        require("klu_refactor", refactor.call(pointers, rows, newValues, symbolic, numeric, common));
    }

    void solve(MemorySegment x, int columns, Transpose transpose) {
        NativeLibrary.Function function = transpose == Transpose.NONE ? solve : solveTransposed;
        require("klu_solve", function.call(symbolic, numeric, order, columns, x.address(), common));
    }

    /** Counts one diagonal, and the entries above the blocks. */
    long factorEntries() {
        MemorySegment fields = MemorySegment.ofAddress(numeric).reinterpret(COMMON_BYTES);
        return Arrays.stream(ENTRY_COUNTS)
                        .map(at -> fields.get(ValueLayout.JAVA_INT, at))
                        .sum()
                - order;
    }

    void free() {
        handle.set(ValueLayout.JAVA_LONG, 0, numeric);
        freeNumeric.call(handle.address(), common);
        handle.set(ValueLayout.JAVA_LONG, 0, symbolic);
        freeSymbolic.call(handle.address(), common);
    }

    private static void require(String what, long succeeded) {
        if ((int) succeeded == 0) {
            throw new IllegalStateException(what + " failed");
        }
    }

    @Override
    public void close() {
        free();
        arena.close();
    }
}
