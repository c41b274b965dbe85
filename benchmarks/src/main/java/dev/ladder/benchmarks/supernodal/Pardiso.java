package dev.ladder.benchmarks.supernodal;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ladder.benchmarks.harness.Blas;
import dev.ladder.benchmarks.harness.MissingException;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** MKL's PARDISO. */
final class Pardiso implements Peer {
    private static final int POSITIVE_DEFINITE = 2;
    private static final int UNSYMMETRIC = 11;

    private static final int ANALYSE_AND_FACTOR = 12;
    private static final int FACTOR = 22;
    private static final int SOLVE = 33;
    private static final int RELEASE = -1;

    /** Indices into {@code iparm}. */
    private static final int FACTOR_ENTRIES = 17;

    private static final int ZERO_BASED = 34;

    private final Arena arena = Arena.ofConfined();
    private final MemorySegment iparm = arena.allocate(JAVA_INT, 64);
    private final MemorySegment phase = arena.allocate(JAVA_INT);
    private final MemorySegment error = arena.allocate(JAVA_INT);
    private final MemorySegment rhs;
    private final MemorySegment solution;
    private final NativeLibrary.Function pardiso;
    private final long[] arguments;

    private Pardiso(CompressedRows matrix, int kind) {
        NativeLibrary mkl = Blas.mkl().orElseThrow(() -> new MissingException("MKL was not found; see LADDER_PEERS"));
        pardiso = mkl.function("pardiso", 16);
        rhs = arena.allocate(JAVA_DOUBLE, matrix.order());
        solution = arena.allocate(JAVA_DOUBLE, matrix.order());
        long handle = arena.allocate(JAVA_LONG, 64).address();
        mkl.function("pardisoinit", 3).call(handle, ints(kind), iparm.address());
        iparm.setAtIndex(JAVA_INT, ZERO_BASED, 1);
        long one = ints(1);
        long silent = ints(0);
        long unusedPermutation = ints(new int[matrix.order()]);
        arguments = new long[] {
            handle,
            one,
            one,
            ints(kind),
            phase.address(),
            ints(matrix.order()),
            arena.allocateFrom(JAVA_DOUBLE, matrix.values()).address(),
            ints(matrix.pointers()),
            ints(matrix.columns()),
            unusedPermutation,
            one,
            iparm.address(),
            silent,
            rhs.address(),
            solution.address(),
            error.address()
        };
        run(ANALYSE_AND_FACTOR);
    }

    static Pardiso lu(SparseMatrix<Float64> matrix) {
        return new Pardiso(CompressedRows.of(matrix), UNSYMMETRIC);
    }

    static Pardiso cholesky(SparseMatrix<Float64> matrix) {
        return new Pardiso(CompressedRows.upperTriangle(matrix), POSITIVE_DEFINITE);
    }

    private long ints(int... values) {
        return arena.allocateFrom(JAVA_INT, values).address();
    }

    private void run(int step) {
        phase.set(JAVA_INT, 0, step);
        pardiso.call(arguments);
        NativeLibrary.require("pardiso", error.get(JAVA_INT, 0));
    }

    @Override
    public String name() {
        return "PARDISO";
    }

    @Override
    public void refactor() {
        run(FACTOR);
    }

    @Override
    public double[] solve(double[] values) {
        rhs.copyFrom(MemorySegment.ofArray(values));
        run(SOLVE);
        return solution.toArray(JAVA_DOUBLE);
    }

    @Override
    public long fill() {
        return iparm.getAtIndex(JAVA_INT, FACTOR_ENTRIES);
    }

    @Override
    public void close() {
        run(RELEASE);
        arena.close();
    }
}
