package dev.ladder.benchmarks.supernodal;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ladder.benchmarks.harness.Blas;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.data.Float64;
import dev.ladder.data.SparseMatrix;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** SuiteSparse's CHOLMOD 5, over OpenBLAS. */
final class Cholmod implements Peer {
    /** Well above the size of {@code cholmod_common}, whose fields are left alone. */
    private static final int COMMON_BYTES = 1 << 14;

    /** Byte offsets in {@code cholmod_sparse}, {@code cholmod_dense} and {@code cholmod_factor}. */
    private static final int SPARSE_POINTERS = 24;

    private static final int SPARSE_INDICES = 32;
    private static final int SPARSE_VALUES = 48;
    private static final int DENSE_VALUES = 32;
    private static final int FACTOR_COLUMN_COUNTS = 24;

    private static final int TRUE = 1;
    private static final int UPPER = 1;
    private static final int REAL_DOUBLE = 1;
    private static final int SYSTEM_A = 0;

    private final NativeLibrary library = NativeLibrary.load("CHOLMOD", "libcholmod.so.5");
    private final NativeLibrary.Function factorize = library.function("cholmod_factorize", 3);
    private final Arena arena = Arena.ofConfined();
    private final long common = arena.allocate(COMMON_BYTES, 64).address();
    private final int order;
    private final long matrix;
    private final long factor;

    Cholmod(SparseMatrix<Float64> symmetric) {
        Blas.openBlas();
        if (library.symbols().find("omp_set_num_threads").isPresent()) {
            call("omp_set_num_threads", 1);
        }
        // Read by columns this is the upper triangle, which saves CHOLMOD a transposition in each factorization.
        CompressedRows triangle = CompressedRows.lowerTriangle(symmetric);
        order = triangle.order();
        call("cholmod_start", common);
        matrix = call(
                "cholmod_allocate_sparse",
                order,
                order,
                triangle.values().length,
                TRUE,
                TRUE,
                UPPER,
                REAL_DOUBLE,
                common);
        write(matrix, SPARSE_POINTERS, MemorySegment.ofArray(triangle.pointers()));
        write(matrix, SPARSE_INDICES, MemorySegment.ofArray(triangle.columns()));
        write(matrix, SPARSE_VALUES, MemorySegment.ofArray(triangle.values()));
        factor = call("cholmod_analyze", matrix, common);
        refactor();
    }

    private long call(String symbol, long... arguments) {
        return library.function(symbol, arguments.length).call(arguments);
    }

    /** Returns the array that a field of a C struct points to. */
    private static MemorySegment array(long struct, int field, long bytes) {
        return MemorySegment.ofAddress(struct + field)
                .reinterpret(Long.BYTES)
                .get(ADDRESS, 0)
                .reinterpret(bytes);
    }

    private static void write(long struct, int field, MemorySegment contents) {
        array(struct, field, contents.byteSize()).copyFrom(contents);
    }

    private void free(String kind, long struct) {
        call("cholmod_free_" + kind, arena.allocateFrom(JAVA_LONG, struct).address(), common);
    }

    @Override
    public String name() {
        return library.name();
    }

    @Override
    public void refactor() {
        if ((int) factorize.call(matrix, factor, common) != TRUE) {
            throw new IllegalStateException("cholmod_factorize failed");
        }
    }

    @Override
    public double[] solve(double[] rhs) {
        long dense = call("cholmod_allocate_dense", order, 1, order, REAL_DOUBLE, common);
        write(dense, DENSE_VALUES, MemorySegment.ofArray(rhs));
        long solved = call("cholmod_solve", SYSTEM_A, factor, dense, common);
        double[] solution =
                array(solved, DENSE_VALUES, (long) order * Double.BYTES).toArray(JAVA_DOUBLE);
        free("dense", dense);
        free("dense", solved);
        return solution;
    }

    @Override
    public long fill() {
        int[] counts = array(factor, FACTOR_COLUMN_COUNTS, (long) order * Integer.BYTES)
                .toArray(JAVA_INT);
        return Arrays.stream(counts).asLongStream().sum();
    }

    @Override
    public void close() {
        free("factor", factor);
        free("sparse", matrix);
        call("cholmod_finish", common);
        arena.close();
    }
}
