package dev.ladder.rocm;

import dev.ladder.BatchStatus;
import dev.ladder.block.BlockThomas;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import java.util.List;

/** geblttrs_npvt, in any form. */
final class GeblttrsCall<T extends Scalar> extends BlockCall<T> {
    private final int nrhs;
    private final Blocks<T> x;

    GeblttrsCall(Matrix<T> matrix, int nrhs, Blocks<T> x) {
        super(matrix);
        this.nrhs = nrhs;
        this.x = x;
    }

    @Override
    String name() {
        return "geblttrs_npvt" + matrix.form().suffix;
    }

    @Override
    List<Blocks<T>> runs() {
        return List.of(matrix.a(), matrix.b(), matrix.c(), x);
    }

    @Override
    void describe(Description description) {
        describeLayouts(description
                .flag("nb", matrix.nb())
                .flag("nblocks", matrix.nblocks())
                .flag("nrhs", nrhs));
    }

    @Override
    void checkSizes() {
        super.checkSizes();
        atLeast("nrhs", nrhs, 0);
        if ((long) nrhs * matrix.nblocks() > Integer.MAX_VALUE) {
            throw badSize("the width nrhs * nblocks exceeds 2^31 - 1");
        }
    }

    @Override
    boolean isEmpty() {
        return super.isEmpty() || nrhs == 0;
    }

    @Override
    long workspaceBytes(Handle handle, ElementType<?> type) {
        return workspaceBytes(handle, type, nrhs) + (long) matrix.batchCount() * Integer.BYTES;
    }

    @Override
    void checkPointers(Handle handle) {
        super.checkPointers(handle);
        x.array().requireIf(matrix.nb() > 0 && matrix.nblocks() > 0 && nrhs > 0, matrix.batchCount());
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        Queue queue = handle.queue();
        Operand<T> a = operand(queue, matrix.a(), type, matrix.nblocks() - 1, matrix.nb());
        Operand<T> b = operand(queue, matrix.b(), type, matrix.nblocks(), matrix.nb());
        Operand<T> c = operand(queue, matrix.c(), type, matrix.nblocks() - 1, matrix.nb());
        Operand<T> sides = operand(queue, x, type, matrix.nblocks(), nrhs);
        BatchStatus unread = BatchStatus.wrap(queue.reserve("codes", ElementType.INT32, matrix.batchCount()));
        step("BlockThomas.solveInPlace", () -> BlockThomas.solveInPlace(queue.context(), a, b, c, sides, unread));
    }
}
