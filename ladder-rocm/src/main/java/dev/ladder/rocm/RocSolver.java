package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.BlockCall.Blocks;
import dev.ladder.rocm.BlockCall.Matrix;
import dev.ladder.rocm.FactorsCall.Factors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * rocSOLVER's block tridiagonal and sparse refactorization routines, with the scalar type taken from the buffers.
 *
 * <p>The geblttr routines do not pivot. Entry (i, j) of block k of member b is at {@code b * stride + i * inc + (j + k
 * * w) * ld}, where w is nb, or nrhs for X. A is below the diagonal, B on it and C above.
 *
 * <p>The csrrf routines take real matrices in compressed rows, counted from 0, with ascending columns. They factor
 * G(i, j) = A(pivP[i], pivQ[j]), and Cholesky uses pivQ on both sides.
 *
 * <p>The methods are thread-safe on separate handles and rfinfos.
 */
public final class RocSolver {
    private RocSolver() {}

    /** Factors in place: B gets the LU factors of each pivot block, and C the blocks of the unit upper factor. info is 0, or 1 plus the index of the first zero pivot, or -2 if the factors are not finite. */
    public static <T extends Scalar> Status geblttrf_npvt(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            @Nullable Buffer<T> a,
            int lda,
            @Nullable Buffer<T> b,
            int ldb,
            @Nullable Buffer<T> c,
            int ldc,
            @Nullable Buffer<Int32> info) {
        Matrix<T> matrix = new Matrix<>(
                Form.SINGLE,
                nb,
                nblocks,
                Blocks.of("A", a, 1, lda, 0),
                Blocks.of("B", b, 1, ldb, 0),
                Blocks.of("C", c, 1, ldc, 0),
                1);
        return new GeblttrfCall<>(matrix, info).on(handle);
    }

    /** Runs {@link #geblttrf_npvt} on members that each have their own buffers. */
    public static <T extends Scalar> Status geblttrf_npvt_batched(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            @Nullable List<Buffer<T>> a,
            int lda,
            @Nullable List<Buffer<T>> b,
            int ldb,
            @Nullable List<Buffer<T>> c,
            int ldc,
            @Nullable Buffer<Int32> info,
            int batchCount) {
        Matrix<T> matrix = new Matrix<>(
                Form.BATCHED,
                nb,
                nblocks,
                Blocks.ofEach("A", a, lda),
                Blocks.ofEach("B", b, ldb),
                Blocks.ofEach("C", c, ldc),
                batchCount);
        return new GeblttrfCall<>(matrix, info).on(handle);
    }

    /** Runs {@link #geblttrf_npvt} on members a stride apart. */
    public static <T extends Scalar> Status geblttrf_npvt_strided_batched(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            @Nullable Buffer<T> a,
            int lda,
            long strideA,
            @Nullable Buffer<T> b,
            int ldb,
            long strideB,
            @Nullable Buffer<T> c,
            int ldc,
            long strideC,
            @Nullable Buffer<Int32> info,
            int batchCount) {
        Matrix<T> matrix = new Matrix<>(
                Form.STRIDED,
                nb,
                nblocks,
                Blocks.of("A", a, 1, lda, strideA),
                Blocks.of("B", b, 1, ldb, strideB),
                Blocks.of("C", c, 1, ldc, strideC),
                batchCount);
        return new GeblttrfCall<>(matrix, info).on(handle);
    }

    /** Runs {@link #geblttrf_npvt} on members whose rows are an increment apart. */
    public static <T extends Scalar> Status geblttrf_npvt_interleaved_batched(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            @Nullable Buffer<T> a,
            int inca,
            int lda,
            long strideA,
            @Nullable Buffer<T> b,
            int incb,
            int ldb,
            long strideB,
            @Nullable Buffer<T> c,
            int incc,
            int ldc,
            long strideC,
            @Nullable Buffer<Int32> info,
            int batchCount) {
        Matrix<T> matrix = new Matrix<>(
                Form.INTERLEAVED,
                nb,
                nblocks,
                Blocks.of("A", a, inca, lda, strideA),
                Blocks.of("B", b, incb, ldb, strideB),
                Blocks.of("C", c, incc, ldc, strideC),
                batchCount);
        return new GeblttrfCall<>(matrix, info).on(handle);
    }

    /** Overwrites X with the solution, from factors stored as {@link #geblttrf_npvt} stores them. */
    public static <T extends Scalar> Status geblttrs_npvt(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            int nrhs,
            @Nullable Buffer<T> a,
            int lda,
            @Nullable Buffer<T> b,
            int ldb,
            @Nullable Buffer<T> c,
            int ldc,
            @Nullable Buffer<T> x,
            int ldx) {
        Matrix<T> matrix = new Matrix<>(
                Form.SINGLE,
                nb,
                nblocks,
                Blocks.of("A", a, 1, lda, 0),
                Blocks.of("B", b, 1, ldb, 0),
                Blocks.of("C", c, 1, ldc, 0),
                1);
        return new GeblttrsCall<>(matrix, nrhs, Blocks.of("X", x, 1, ldx, 0)).on(handle);
    }

    /** Runs {@link #geblttrs_npvt} on members that each have their own buffers. */
    public static <T extends Scalar> Status geblttrs_npvt_batched(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            int nrhs,
            @Nullable List<Buffer<T>> a,
            int lda,
            @Nullable List<Buffer<T>> b,
            int ldb,
            @Nullable List<Buffer<T>> c,
            int ldc,
            @Nullable List<Buffer<T>> x,
            int ldx,
            int batchCount) {
        Matrix<T> matrix = new Matrix<>(
                Form.BATCHED,
                nb,
                nblocks,
                Blocks.ofEach("A", a, lda),
                Blocks.ofEach("B", b, ldb),
                Blocks.ofEach("C", c, ldc),
                batchCount);
        return new GeblttrsCall<>(matrix, nrhs, Blocks.ofEach("X", x, ldx)).on(handle);
    }

    /** Runs {@link #geblttrs_npvt} on members a stride apart. */
    public static <T extends Scalar> Status geblttrs_npvt_strided_batched(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            int nrhs,
            @Nullable Buffer<T> a,
            int lda,
            long strideA,
            @Nullable Buffer<T> b,
            int ldb,
            long strideB,
            @Nullable Buffer<T> c,
            int ldc,
            long strideC,
            @Nullable Buffer<T> x,
            int ldx,
            long strideX,
            int batchCount) {
        Matrix<T> matrix = new Matrix<>(
                Form.STRIDED,
                nb,
                nblocks,
                Blocks.of("A", a, 1, lda, strideA),
                Blocks.of("B", b, 1, ldb, strideB),
                Blocks.of("C", c, 1, ldc, strideC),
                batchCount);
        return new GeblttrsCall<>(matrix, nrhs, Blocks.of("X", x, 1, ldx, strideX)).on(handle);
    }

    /** Runs {@link #geblttrs_npvt} on members whose rows are an increment apart. */
    public static <T extends Scalar> Status geblttrs_npvt_interleaved_batched(
            @Nullable Handle handle,
            int nb,
            int nblocks,
            int nrhs,
            @Nullable Buffer<T> a,
            int inca,
            int lda,
            long strideA,
            @Nullable Buffer<T> b,
            int incb,
            int ldb,
            long strideB,
            @Nullable Buffer<T> c,
            int incc,
            int ldc,
            long strideC,
            @Nullable Buffer<T> x,
            int incx,
            int ldx,
            long strideX,
            int batchCount) {
        Matrix<T> matrix = new Matrix<>(
                Form.INTERLEAVED,
                nb,
                nblocks,
                Blocks.of("A", a, inca, lda, strideA),
                Blocks.of("B", b, incb, ldb, strideB),
                Blocks.of("C", c, incc, ldc, strideC),
                batchCount);
        return new GeblttrsCall<>(matrix, nrhs, Blocks.of("X", x, incx, ldx, strideX)).on(handle);
    }

    /** Sets T = L - I + U. The last entry of each row of L is taken to be its diagonal. */
    public static <T extends Scalar> Status csrrf_sumlu(
            @Nullable Handle handle,
            int n,
            int nnzL,
            @Nullable Buffer<Int32> ptrL,
            @Nullable Buffer<Int32> indL,
            @Nullable Buffer<T> valL,
            int nnzU,
            @Nullable Buffer<Int32> ptrU,
            @Nullable Buffer<Int32> indU,
            @Nullable Buffer<T> valU,
            @Nullable Buffer<Int32> ptrT,
            @Nullable Buffer<Int32> indT,
            @Nullable Buffer<T> valT) {
        return new SumluCall<>(
                        n,
                        nnzL,
                        Csr.of("L", ptrL, indL, valL),
                        nnzU,
                        Csr.of("U", ptrU, indU, valU),
                        Csr.of("T", ptrT, indT, valT))
                .on(handle);
    }

    /** Splits T into L, with an explicit unit diagonal, and U. */
    public static <T extends Scalar> Status csrrf_splitlu(
            @Nullable Handle handle,
            int n,
            int nnzT,
            @Nullable Buffer<Int32> ptrT,
            @Nullable Buffer<Int32> indT,
            @Nullable Buffer<T> valT,
            @Nullable Buffer<Int32> ptrL,
            @Nullable Buffer<Int32> indL,
            @Nullable Buffer<T> valL,
            @Nullable Buffer<Int32> ptrU,
            @Nullable Buffer<Int32> indU,
            @Nullable Buffer<T> valU) {
        return new SplitluCall<>(
                        n,
                        nnzT,
                        Csr.of("T", ptrT, indT, valT),
                        Csr.of("L", ptrL, indL, valL),
                        Csr.of("U", ptrU, indU, valU))
                .on(handle);
    }

    /** Analyses T's pattern in rfinfo's mode, for the three routines below. M, B and the permutations are not read. */
    public static <T extends Scalar> Status csrrf_analysis(
            @Nullable Handle handle,
            int n,
            int nrhs,
            int nnzM,
            @Nullable Buffer<Int32> ptrM,
            @Nullable Buffer<Int32> indM,
            @Nullable Buffer<T> valM,
            int nnzT,
            @Nullable Buffer<Int32> ptrT,
            @Nullable Buffer<Int32> indT,
            @Nullable Buffer<T> valT,
            @Nullable Buffer<Int32> pivP,
            @Nullable Buffer<Int32> pivQ,
            @Nullable Buffer<T> b,
            int ldb,
            @Nullable RfInfo rfinfo) {
        Factors<T> factors = new Factors<>(nnzT, Csr.of("T", ptrT, indT, valT), pivP, pivQ, rfinfo);
        return new AnalysisCall<>(n, nrhs, nnzM, Csr.of("M", ptrM, indM, valM), factors, Array.of("B", b), ldb)
                .on(handle);
    }

    /** Overwrites valT with the LU factors of G, without pivoting. {@link RfInfo#isExact} tells whether they hold. */
    public static <T extends Scalar> Status csrrf_refactlu(
            @Nullable Handle handle,
            int n,
            int nnzA,
            @Nullable Buffer<Int32> ptrA,
            @Nullable Buffer<Int32> indA,
            @Nullable Buffer<T> valA,
            int nnzT,
            @Nullable Buffer<Int32> ptrT,
            @Nullable Buffer<Int32> indT,
            @Nullable Buffer<T> valT,
            @Nullable Buffer<Int32> pivP,
            @Nullable Buffer<Int32> pivQ,
            @Nullable RfInfo rfinfo) {
        Factors<T> factors = new Factors<>(nnzT, Csr.of("T", ptrT, indT, valT), pivP, pivQ, rfinfo);
        return new RefactCall<>(RfInfo.Mode.LU, n, nnzA, Csr.of("A", ptrA, indA, valA), factors).on(handle);
    }

    /** Overwrites valT with the Cholesky factor of G, from A's lower triangle. See {@link RfInfo#isExact}. */
    public static <T extends Scalar> Status csrrf_refactchol(
            @Nullable Handle handle,
            int n,
            int nnzA,
            @Nullable Buffer<Int32> ptrA,
            @Nullable Buffer<Int32> indA,
            @Nullable Buffer<T> valA,
            int nnzT,
            @Nullable Buffer<Int32> ptrT,
            @Nullable Buffer<Int32> indT,
            @Nullable Buffer<T> valT,
            @Nullable Buffer<Int32> pivQ,
            @Nullable RfInfo rfinfo) {
        Factors<T> factors = new Factors<>(nnzT, Csr.of("T", ptrT, indT, valT), null, pivQ, rfinfo);
        return new RefactCall<>(RfInfo.Mode.CHOLESKY, n, nnzA, Csr.of("A", ptrA, indA, valA), factors).on(handle);
    }

    /**
     * Overwrites B with the solution of A X = B, from the factors in T. In Cholesky mode pivP is not used. After a
     * refactorization that was not {@linkplain RfInfo#isExact exact}, it returns {@link Status#INVALID_VALUE}.
     */
    public static <T extends Scalar> Status csrrf_solve(
            @Nullable Handle handle,
            int n,
            int nrhs,
            int nnzT,
            @Nullable Buffer<Int32> ptrT,
            @Nullable Buffer<Int32> indT,
            @Nullable Buffer<T> valT,
            @Nullable Buffer<Int32> pivP,
            @Nullable Buffer<Int32> pivQ,
            @Nullable Buffer<T> b,
            int ldb,
            @Nullable RfInfo rfinfo) {
        Factors<T> factors = new Factors<>(nnzT, Csr.of("T", ptrT, indT, valT), pivP, pivQ, rfinfo);
        return new SolveCall<>(n, nrhs, factors, Array.of("B", b), ldb).on(handle);
    }

    /** Sets {@code rfinfo[0]} to a new rfinfo in LU mode, on the handle's context. */
    public static Status create_rfinfo(RfInfo @Nullable [] rfinfo, @Nullable Handle handle) {
        if (handle == null || !handle.isOpen()) {
            return Status.INVALID_HANDLE;
        }
        if (rfinfo == null || rfinfo.length == 0) {
            return handle.fail(Status.INVALID_POINTER, "rfinfo is null or empty");
        }
        rfinfo[0] = new RfInfo(handle.queue().fork());
        return Status.SUCCESS;
    }

    /** Frees an rfinfo. */
    public static Status destroy_rfinfo(@Nullable RfInfo rfinfo) {
        if (rfinfo == null) {
            return Status.INVALID_POINTER;
        }
        rfinfo.close();
        return Status.SUCCESS;
    }

    /** Sets an rfinfo's mode. Its analysis serves only the mode in which it ran. */
    public static Status set_rfinfo_mode(@Nullable RfInfo rfinfo, RfInfo.@Nullable Mode mode) {
        if (rfinfo == null || !rfinfo.isOpen()) {
            return Status.INVALID_POINTER;
        }
        if (mode == null) {
            return Status.INVALID_VALUE;
        }
        rfinfo.setMode(mode);
        return Status.SUCCESS;
    }

    /** Sets {@code mode[0]} to an rfinfo's mode. */
    public static Status get_rfinfo_mode(@Nullable RfInfo rfinfo, RfInfo.Mode @Nullable [] mode) {
        if (rfinfo == null || !rfinfo.isOpen() || mode == null || mode.length == 0) {
            return Status.INVALID_POINTER;
        }
        mode[0] = rfinfo.mode();
        return Status.SUCCESS;
    }
}
