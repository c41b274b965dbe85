package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rotation.Rotations;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** rotm, in any form. */
final class RotmCall<T extends Scalar> extends PairRotationCall<T> {
    private static final int IDENTITY_FLAG = -2;

    private final Array<T> param;
    private boolean identity;

    RotmCall(Form form, Vectors<T> vectors, Array<T> param, int batchCount) {
        super(form, vectors, batchCount);
        this.param = param;
    }

    @Override
    String name() {
        return "rotm" + form.suffix;
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(vectors.x(), vectors.y(), param);
    }

    @Override
    List<ElementType<?>> types() {
        return REAL_TYPES;
    }

    @Override
    void checkPointers(Handle handle) {
        if (isEmpty()) {
            return;
        }
        param.requirePresent(batchCount);
        boolean oneParam = form != Form.BATCHED && param.stride() == 0;
        identity = oneParam && handle.pointerMode() == PointerMode.HOST && hasIdentityFlag();
        if (!identity) {
            requireVectors();
        }
    }

    /** A param that cannot be read here is refused later, after any null vector. */
    private boolean hasIdentityFlag() {
        Buffer<T> buffer = Refusal.unlessPresent(param.name(), param.buffer());
        if (buffer.isOnDevice() || buffer.length() < PARAM.rows() || !REAL_TYPES.contains(buffer.type())) {
            return false;
        }
        try {
            return buffer.type().isSinglePrecision()
                    ? buffer.segment().get(ValueLayout.JAVA_FLOAT_UNALIGNED, 0) == IDENTITY_FLAG
                    : buffer.segment().get(ValueLayout.JAVA_DOUBLE_UNALIGNED, 0) == IDENTITY_FLAG;
        } catch (IllegalStateException | WrongThreadException unreadable) {
            return false;
        }
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        if (identity) {
            return;
        }
        Operand<T> x = x(handle, type);
        Operand<T> y = y(handle, type);
        Operand<T> rotations = coefficients(handle, param, type, PARAM);
        step("Rotations.rotm", () -> Rotations.rotm(handle.queue().context(), x, y, rotations));
    }
}
