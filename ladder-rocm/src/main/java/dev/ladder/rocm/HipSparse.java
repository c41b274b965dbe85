package dev.ladder.rocm;

import static dev.ladder.rocm.BandedBatchCall.Routine.GPSV_INTERLEAVED;
import static dev.ladder.rocm.BandedBatchCall.Routine.GTSV_INTERLEAVED;
import static dev.ladder.rocm.BandedBatchCall.Routine.GTSV_STRIDED;
import static dev.ladder.rocm.BandedBatchCall.five;
import static dev.ladder.rocm.BandedCall.three;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * hipSPARSE's tridiagonal and pentadiagonal solvers, with the scalar type taken from the buffers.
 *
 * <p>Row i reads {@code ds[i] x[i-2] + dl[i] x[i-1] + d[i] x[i] + du[i] x[i+1] + dw[i] x[i+2]}. Entries outside the
 * matrix are never read, and no diagonal is written. If m or the number of right-hand sides is 0, a call succeeds and
 * its arrays may be null.
 *
 * <p>The work buffer may have any element type, and needs the bytes that the routine's {@code _bufferSizeExt} gives,
 * whose own arrays may always be null. A system that fails does not change the returned status, for which a GPU would
 * have to wait. Its solution is all NaN, and the buffer afterwards starts with one int for each system, as in {@link
 * BatchStatus#codes}, which is 0 if it was solved.
 *
 * <p>The methods are thread-safe on separate handles.
 */
public final class HipSparse {
    private HipSparse() {}

    /** Overwrites the n columns of B with the solutions of one system, by LU with partial pivoting. */
    public static <T extends Scalar> Status gtsv2(
            @Nullable Handle handle,
            int m,
            int n,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> b,
            int ldb,
            @Nullable Buffer<?> buffer) {
        return Gtsv2Call.pivoted(m, n, three(dl, d, du), b, ldb).solve(handle, buffer);
    }

    /** Gets the size of the work buffer of {@code gtsv2}. */
    public static <T extends Scalar> Status gtsv2_bufferSizeExt(
            @Nullable Handle handle,
            int m,
            int n,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> b,
            int ldb,
            long @Nullable [] bufferSizeInBytes) {
        return Gtsv2Call.pivoted(m, n, three(dl, d, du), b, ldb).bufferSize(handle, bufferSizeInBytes);
    }

    /** Like {@link #gtsv2}, without pivoting. */
    public static <T extends Scalar> Status gtsv2_nopivot(
            @Nullable Handle handle,
            int m,
            int n,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> b,
            int ldb,
            @Nullable Buffer<?> buffer) {
        return Gtsv2Call.unpivoted(m, n, three(dl, d, du), b, ldb).solve(handle, buffer);
    }

    /** Gets the size of the work buffer of {@code gtsv2_nopivot}. */
    public static <T extends Scalar> Status gtsv2_nopivot_bufferSizeExt(
            @Nullable Handle handle,
            int m,
            int n,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> b,
            int ldb,
            long @Nullable [] bufferSizeInBytes) {
        return Gtsv2Call.unpivoted(m, n, three(dl, d, du), b, ldb).bufferSize(handle, bufferSizeInBytes);
    }

    /** Solves a batch without pivoting. Entry i of system j is at {@code i + j * batchStride} in every array. */
    public static <T extends Scalar> Status gtsv2StridedBatch(
            @Nullable Handle handle,
            int m,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> x,
            int batchCount,
            int batchStride,
            @Nullable Buffer<?> buffer) {
        return new BandedBatchCall<>(GTSV_STRIDED, 0, m, three(dl, d, du), x, batchCount, batchStride)
                .solve(handle, buffer);
    }

    /** Gets the size of the work buffer of {@code gtsv2StridedBatch}. */
    public static <T extends Scalar> Status gtsv2StridedBatch_bufferSizeExt(
            @Nullable Handle handle,
            int m,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> x,
            int batchCount,
            int batchStride,
            long @Nullable [] bufferSizeInBytes) {
        return new BandedBatchCall<>(GTSV_STRIDED, 0, m, three(dl, d, du), x, batchCount, batchStride)
                .bufferSize(handle, bufferSizeInBytes);
    }

    /**
     * Solves a batch whose entry i of system j is at {@code i * batchCount + j}. algo is from 0 to 3, and each is LU
     * that pivots where the matrix needs it.
     */
    public static <T extends Scalar> Status gtsvInterleavedBatch(
            @Nullable Handle handle,
            int algo,
            int m,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> x,
            int batchCount,
            @Nullable Buffer<?> buffer) {
        return new BandedBatchCall<>(GTSV_INTERLEAVED, algo, m, three(dl, d, du), x, batchCount, batchCount)
                .solve(handle, buffer);
    }

    /** Gets the size of the work buffer of {@code gtsvInterleavedBatch}. */
    public static <T extends Scalar> Status gtsvInterleavedBatch_bufferSizeExt(
            @Nullable Handle handle,
            int algo,
            int m,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> x,
            int batchCount,
            long @Nullable [] bufferSizeInBytes) {
        return new BandedBatchCall<>(GTSV_INTERLEAVED, algo, m, three(dl, d, du), x, batchCount, batchCount)
                .bufferSize(handle, bufferSizeInBytes);
    }

    /** rocSPARSE's form, with entry i of system j at {@code i * batchStride + j}. The buffer's size is the same. */
    public static <T extends Scalar> Status gtsvInterleavedBatch(
            @Nullable Handle handle,
            int algo,
            int m,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> x,
            int batchCount,
            int batchStride,
            @Nullable Buffer<?> buffer) {
        return new BandedBatchCall<>(GTSV_INTERLEAVED, algo, m, three(dl, d, du), x, batchCount, batchStride)
                .solve(handle, buffer);
    }

    /** Solves a pentadiagonal batch whose entry i of system j is at {@code i * batchCount + j}. algo 0 and 1 are both LU with partial pivoting. */
    public static <T extends Scalar> Status gpsvInterleavedBatch(
            @Nullable Handle handle,
            int algo,
            int m,
            @Nullable Buffer<T> ds,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> dw,
            @Nullable Buffer<T> x,
            int batchCount,
            @Nullable Buffer<?> buffer) {
        return new BandedBatchCall<>(GPSV_INTERLEAVED, algo, m, five(ds, dl, d, du, dw), x, batchCount, batchCount)
                .solve(handle, buffer);
    }

    /** Gets the size of the work buffer of {@code gpsvInterleavedBatch}. */
    public static <T extends Scalar> Status gpsvInterleavedBatch_bufferSizeExt(
            @Nullable Handle handle,
            int algo,
            int m,
            @Nullable Buffer<T> ds,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> dw,
            @Nullable Buffer<T> x,
            int batchCount,
            long @Nullable [] bufferSizeInBytes) {
        return new BandedBatchCall<>(GPSV_INTERLEAVED, algo, m, five(ds, dl, d, du, dw), x, batchCount, batchCount)
                .bufferSize(handle, bufferSizeInBytes);
    }

    /** rocSPARSE's form, with entry i of system j at {@code i * batchStride + j}. The buffer's size is the same. */
    public static <T extends Scalar> Status gpsvInterleavedBatch(
            @Nullable Handle handle,
            int algo,
            int m,
            @Nullable Buffer<T> ds,
            @Nullable Buffer<T> dl,
            @Nullable Buffer<T> d,
            @Nullable Buffer<T> du,
            @Nullable Buffer<T> dw,
            @Nullable Buffer<T> x,
            int batchCount,
            int batchStride,
            @Nullable Buffer<?> buffer) {
        return new BandedBatchCall<>(GPSV_INTERLEAVED, algo, m, five(ds, dl, d, du, dw), x, batchCount, batchStride)
                .solve(handle, buffer);
    }
}
