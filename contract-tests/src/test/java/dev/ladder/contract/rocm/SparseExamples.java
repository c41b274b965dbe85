package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.rocm.RfInfo;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The csrrf routines on systems of order 3 that were worked by hand. Each permutation is a 3-cycle, and P is not Q. */
final class SparseExamples {
    /** Rows (1, 3.5, 0), (1, 0, 2), (4.5, 2, 1). */
    static final Matrix A =
            new Matrix(new int[] {0, 2, 4, 7}, new int[] {0, 1, 0, 2, 0, 1, 2}, 1, 3.5, 1, 2, 4.5, 2, 1);

    static final Matrix T =
            new Matrix(new int[] {0, 2, 5, 7}, new int[] {0, 1, 0, 1, 2, 1, 2}, 2, 1, 0.5, 4, 2, 0.25, 3);
    static final Matrix L = new Matrix(new int[] {0, 1, 3, 5}, new int[] {0, 0, 1, 1, 2}, 1, 0.5, 1, 0.25, 1);
    static final Matrix U = new Matrix(new int[] {0, 2, 4, 5}, new int[] {0, 1, 1, 2, 2}, 2, 1, 4, 2, 3);

    /** Rows (10, 6, 2), (6, 20, 0), (2, 0, 4). The upper triangle is never read. */
    static final Matrix SYMMETRIC = new Matrix(
            new int[] {0, 3, 5, 7}, new int[] {0, 1, 2, 0, 1, 0, 2}, 10, Double.NaN, Double.NaN, 6, 20, 2, 4);

    static final Matrix CHOLESKY = new Matrix(new int[] {0, 1, 3, 5}, new int[] {0, 0, 1, 1, 2}, 2, 1, 3, 2, 4);
    static final int[] P = {1, 2, 0};
    static final int[] Q = {2, 0, 1};
    private static final int N = 3;

    record Matrix(int[] ptr, int[] ind, double... val) {
        double[] poisoned() {
            return DoubleStream.generate(() -> Double.NaN).limit(val.length).toArray();
        }
    }

    private SparseExamples() {}

    static Example<?> make(String name, Example.Bench<?> bench, Routine.Size size) {
        Example<?> example = new Example<>(RocSolver.class, name, bench).size("n", N, 0);
        switch (name) {
            case "csrrf_sumlu" -> {
                output(input(input(example, "L", L), "U", U), "T", T).size("nnzL", L.ind.length, N);
                example.emptyWhen(Map.of("n", 0, "nnzL", 0, "nnzU", 0), "ptrL", "ptrU", "ptrT");
            }
            case "csrrf_splitlu" -> {
                output(output(input(example, "T", T), "L", L), "U", U);
                example.emptyWhen(Map.of("n", 0, "nnzT", 0), "ptrT", "ptrL", "ptrU");
            }
            case "csrrf_analysis" -> {
                input(input(example.size("nrhs", 2, 0), "M", A), "T", T)
                        .ints("pivP", P, null)
                        .ints("pivQ", Q, null);
                example.values("B", new double[2 * N], null)
                        .size("ldb", N, N)
                        .with("rfinfo", rfinfo(example, RfInfo.Mode.LU));
                example.leastLengths.keySet().retainAll(List.of("ptrT", "indT", "valT"));
                example.emptyWhen(Map.of("n", 0, "nnzM", 0, "nnzT", 0), "ptrM", "ptrT", "rfinfo");
            }
            case "csrrf_refactlu" ->
                analyse(refactored(example, A, T).ints("pivP", P, null).ints("pivQ", Q, null), RfInfo.Mode.LU);
            case "csrrf_refactchol" ->
                analyse(refactored(example, SYMMETRIC, CHOLESKY).ints("pivQ", Q, null), RfInfo.Mode.CHOLESKY);
            default -> solve(example, RfInfo.Mode.LU, T, 8, 7, 11.5, 10, 5, 18.5);
        }
        return example;
    }

    /** The solutions are (1, 2, 3) and (3, 2, 1). */
    static Example<?> solve(Example<?> example, RfInfo.Mode mode, Matrix factors, double... b) {
        input(example.size("nrhs", 2, 0), "T", factors).ints("pivP", P, null).ints("pivQ", Q, null);
        Example.Placement columns = Example.Placement.of(Layout.matrix(N, 2).withLeadingDimension(N + 2));
        example.array("B", example.type, columns, b, new double[] {1, 2, 3, 3, 2, 1})
                .size("ldb", N + 2, N);
        example.emptyWhen(Map.of("n", 0, "nnzT", 0), "ptrT", "rfinfo");
        example.emptyWhen(Map.of("nrhs", 0), "ptrT", "indT", "valT", "pivP", "pivQ", "rfinfo");
        return analyse(example, mode);
    }

    private static Example<?> input(Example<?> example, String letter, Matrix matrix) {
        example.size("nnz" + letter, matrix.ind.length, 0);
        return example.ints("ptr" + letter, matrix.ptr, null)
                .ints("ind" + letter, matrix.ind, null)
                .values("val" + letter, matrix.val, null);
    }

    private static Example<?> output(Example<?> example, String letter, Matrix matrix) {
        return example.ints("ptr" + letter, Example.unset(N + 1), matrix.ptr)
                .ints("ind" + letter, Example.unset(matrix.ind.length), matrix.ind)
                .values("val" + letter, matrix.poisoned(), matrix.val);
    }

    private static Example<?> refactored(Example<?> example, Matrix matrix, Matrix factors) {
        input(example, "A", matrix)
                .size("nnzT", factors.ind.length, 0)
                .ints("ptrT", factors.ptr, null)
                .ints("indT", factors.ind, null);
        example.emptyWhen(Map.of("n", 0, "nnzA", 0, "nnzT", 0), "ptrA", "ptrT", "rfinfo");
        return example.values("valT", factors.poisoned(), factors.val);
    }

    static RfInfo rfinfo(Example<?> example, RfInfo.Mode mode) {
        RfInfo[] rfinfo = new RfInfo[1];
        assertThat(RocSolver.create_rfinfo(rfinfo, example.handle)).isEqualTo(Status.SUCCESS);
        assertThat(RocSolver.set_rfinfo_mode(rfinfo[0], mode)).isEqualTo(Status.SUCCESS);
        return rfinfo[0];
    }

    /** Adds an rfinfo that has analysed the example's T. */
    static Example<?> analyse(Example<?> example, RfInfo.Mode mode) {
        RfInfo rfinfo = rfinfo(example, mode);
        Buffer<Int32> ptr = example.get("ptrT");
        Buffer<Int32> pivP = mode == RfInfo.Mode.LU ? example.get("pivQ") : null;
        Buffer<Float64> values = example.get("valT");
        int nnzT = example.get("nnzT");
        assertThat(RocSolver.csrrf_analysis(
                        example.handle,
                        N,
                        0,
                        0,
                        ptr,
                        null,
                        null,
                        nnzT,
                        ptr,
                        example.get("indT"),
                        values,
                        pivP,
                        example.get("pivQ"),
                        null,
                        N,
                        rfinfo))
                .isEqualTo(Status.SUCCESS);
        return example.with("rfinfo", rfinfo);
    }
}
