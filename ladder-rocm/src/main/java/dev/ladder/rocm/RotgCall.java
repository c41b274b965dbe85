package dev.ladder.rocm;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rotation.Rotations;
import java.util.List;

/** rotg, in any form. In host pointer mode it runs on the host. */
final class RotgCall<T extends Scalar> extends RotationCall<T> {
    private final Array<T> a;
    private final Array<T> b;
    private final Array<? extends Scalar> c;
    private final Array<T> s;

    RotgCall(Form form, Array<T> a, Array<T> b, Array<? extends Scalar> c, Array<T> s, int batchCount) {
        super(form, batchCount);
        this.a = a;
        this.b = b;
        this.c = c;
        this.s = s;
    }

    @Override
    String name() {
        return "rotg" + form.suffix;
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(a, b, s);
    }

    @Override
    void checkPointers(Handle handle) {
        if (!isEmpty()) {
            List.of(a, b, c, s).forEach(array -> array.requirePresent(batchCount));
        }
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        Queue queue = coefficientQueue(handle);
        Operand<T> first = operand(queue, a, type, SCALAR, batchCount);
        Operand<T> second = operand(queue, b, type, SCALAR, batchCount);
        Operand<? extends Scalar> cosine = operand(queue, c, type.realType(), SCALAR, batchCount);
        Operand<T> sine = operand(queue, s, type, SCALAR, batchCount);
        step("Rotations.rotg", () -> Rotations.rotg(queue.context(), first, second, cosine, sine));
    }
}
