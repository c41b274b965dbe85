package dev.ladder.rocm;

/** What every routine returns. {@link Handle#lastError} gives the cause of a refusal in words. */
public enum Status {
    /** The work is done, or on a GPU queued. */
    SUCCESS(0),
    /** The handle is null or closed, or its context is closed. */
    INVALID_HANDLE(1),
    /** The back end lacks the routine. */
    NOT_IMPLEMENTED(2),
    /** A required argument is null or closed. */
    INVALID_POINTER(3),
    /** From {@link RocSolver}: a size is out of range, or a buffer is too short for the sizes and strides. */
    INVALID_SIZE(4),
    /** Work space could not be allocated. */
    MEMORY_ERROR(5),
    /** An {@link RfInfo} or the log is in the wrong state, or the GPU's driver failed. */
    INTERNAL_ERROR(6),
    /** A size query was started twice, or stopped without being started. */
    SIZE_QUERY_MISMATCH(8),
    /** In a size query, the call needs more work space than those before it. */
    SIZE_INCREASED(9),
    /** In a size query, the call needs no more work space than those before it. */
    SIZE_UNCHANGED(10),
    /**
     * An option is unknown; or a buffer has the wrong type or back end, overlaps one that is written, or holds a
     * malformed matrix or permutation. {@link HipSparse} and {@link HipBlas} also use it for {@link #INVALID_SIZE}.
     */
    INVALID_VALUE(11);

    private final int value;

    Status(int value) {
        this.value = value;
    }

    /** Returns the number of the {@code rocblas_status} of the same name. */
    public int value() {
        return value;
    }
}
