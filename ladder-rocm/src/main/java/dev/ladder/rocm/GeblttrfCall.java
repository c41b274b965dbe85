package dev.ladder.rocm;

import dev.ladder.BatchStatus;
import dev.ladder.block.BlockThomas;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import org.jspecify.annotations.Nullable;

/** geblttrf_npvt, in any form. */
final class GeblttrfCall<T extends Scalar> extends BlockCall<T> {
    private final Array<Int32> info;

    GeblttrfCall(Matrix<T> matrix, @Nullable Buffer<Int32> info) {
        super(matrix);
        this.info = Array.of("info", info);
    }

    @Override
    String name() {
        return "geblttrf_npvt" + matrix.form().suffix;
    }

    @Override
    void describe(Description description) {
        describeLayouts(description.flag("nb", matrix.nb()).flag("nblocks", matrix.nblocks()));
    }

    @Override
    long workspaceBytes(Handle handle, ElementType<?> type) {
        return workspaceBytes(handle, type, 0);
    }

    @Override
    void checkPointers(Handle handle) {
        super.checkPointers(handle);
        info.requireIf(matrix.batchCount() > 0, 1);
    }

    @Override
    void returnQuickly(Handle handle) {
        if (matrix.batchCount() > 0) {
            clear(handle.queue(), info, matrix.batchCount());
        }
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        Queue queue = handle.queue();
        Operand<T> a = operand(queue, matrix.a(), type, matrix.nblocks() - 1, matrix.nb());
        Operand<T> b = operand(queue, matrix.b(), type, matrix.nblocks(), matrix.nb());
        Operand<T> c = operand(queue, matrix.c(), type, matrix.nblocks() - 1, matrix.nb());
        BatchStatus status = BatchStatus.wrap(prefix(queue, info, ElementType.INT32, matrix.batchCount()));
        step("BlockThomas.factorInPlace", () -> BlockThomas.factorInPlace(queue.context(), a, b, c, status));
    }
}
