package dev.ladder.rocm;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.rocm.internal.log.Description;

/** What the rotations share: no size is an error, they need no work space, and the pointer mode places some arrays. */
abstract class RotationCall<T> extends Call<T> {
    static final Layout SCALAR = Layout.vector(1);
    static final Layout PARAM = Layout.vector(5);

    final Form form;
    final int batchCount;

    RotationCall(Form form, int batchCount) {
        super(Library.HIPBLAS);
        this.form = form;
        this.batchCount = batchCount;
    }

    @Override
    void describe(Description description) {
        if (form != Form.SINGLE) {
            description.flag("batch_count", batchCount);
        }
    }

    @Override
    final void checkSizes() {}

    @Override
    boolean isEmpty() {
        return batchCount <= 0;
    }

    @Override
    final long workspaceBytes(Handle handle, ElementType<?> type) {
        return 0;
    }

    /** Returns a queue that can reach the arrays that the pointer mode governs. */
    static Queue coefficientQueue(Handle handle) {
        boolean apart = handle.queue().isOnGpu() && handle.pointerMode() == PointerMode.HOST;
        return apart ? new Queue(Context.scalarCpu(1), 0) : handle.queue();
    }

    /** Returns an input that the pointer mode governs, copied to the GPU if it is needed there. */
    final <E> Operand<E> coefficients(Handle handle, Array<E> array, ElementType<?> type, Layout member) {
        Queue source = coefficientQueue(handle);
        Operand<E> given = operand(source, array, type, member, batchCount);
        if (source.equals(handle.queue())) {
            return given;
        }
        int length = member.rows();
        int distinct = array.members() == null && array.stride() == 0 ? 1 : batchCount;
        Buffer<E> packed = source.context().allocate(given.type(), (long) distinct * length);
        for (int i = 0; i < distinct; i++) {
            packed.slice((long) i * length, length).copyFrom(given.buffer(i).slice(given.offset(i), length));
        }
        Buffer<E> copy = handle.queue().reserve(array.name(), given.type(), packed.length());
        step("Buffer.copyFrom", () -> copy.copyFrom(packed));
        return copy.as(member.batched(batchCount, distinct == 1 ? 0 : length));
    }
}
