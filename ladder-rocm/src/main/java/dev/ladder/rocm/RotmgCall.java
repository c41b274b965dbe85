package dev.ladder.rocm;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rotation.Rotations;
import java.util.List;

/** rotmg, in any form. In host pointer mode it runs on the host. */
final class RotmgCall<T extends Scalar> extends RotationCall<T> {
    private final List<Array<T>> arrays;

    RotmgCall(Form form, Array<T> d1, Array<T> d2, Array<T> x1, Array<T> y1, Array<T> param, int batchCount) {
        super(form, batchCount);
        this.arrays = List.of(d1, d2, x1, y1, param);
    }

    @Override
    String name() {
        return "rotmg" + form.suffix;
    }

    @Override
    List<Array<T>> scalars() {
        return arrays;
    }

    @Override
    List<ElementType<?>> types() {
        return REAL_TYPES;
    }

    @Override
    void checkPointers(Handle handle) {
        if (!isEmpty()) {
            arrays.forEach(array -> array.requirePresent(batchCount));
        }
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        Queue queue = coefficientQueue(handle);
        Operand<T> d1 = operand(queue, arrays.get(0), type, SCALAR, batchCount);
        Operand<T> d2 = operand(queue, arrays.get(1), type, SCALAR, batchCount);
        Operand<T> x1 = operand(queue, arrays.get(2), type, SCALAR, batchCount);
        Operand<T> y1 = operand(queue, arrays.get(3), type, SCALAR, batchCount);
        Operand<T> param = operand(queue, arrays.get(4), type, PARAM, batchCount);
        step("Rotations.rotmg", () -> Rotations.rotmg(queue.context(), d1, d2, x1, y1, param));
    }
}
