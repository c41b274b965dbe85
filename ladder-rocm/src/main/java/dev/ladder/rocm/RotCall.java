package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.rotation.Rotations;
import org.jspecify.annotations.Nullable;

/** rot, in any form. */
final class RotCall<T extends Scalar> extends PairRotationCall<T> {
    private final Array<? extends Scalar> c;
    private final Array<? extends Scalar> s;

    <C extends Scalar, S extends Scalar> RotCall(
            Form form, Vectors<T> vectors, @Nullable Buffer<C> c, @Nullable Buffer<S> s, int batchCount) {
        super(form, vectors, batchCount);
        this.c = Array.of("c", c);
        this.s = Array.of("s", s);
    }

    @Override
    String name() {
        return "rot" + form.suffix;
    }

    @Override
    void describe(Description description) {
        super.describe(description);
        ElementType<T> type = knownType();
        if (type != null && type.isComplex() && !isSineComplex()) {
            description.flag("c_type", type.isSinglePrecision() ? "f32_r" : "f64_r");
        }
    }

    @Override
    void checkPointers(Handle handle) {
        if (!isEmpty()) {
            requireVectors();
            c.requirePresent(1);
            s.requirePresent(1);
        }
    }

    @Override
    void run(Handle handle, ElementType<T> type) {
        Operand<T> x = x(handle, type);
        Operand<T> y = y(handle, type);
        Operand<? extends Scalar> cosine = coefficients(handle, c, type.realType(), SCALAR);
        Operand<? extends Scalar> sine = coefficients(handle, s, isSineComplex() ? type : type.realType(), SCALAR);
        step("Rotations.rot", () -> Rotations.rot(handle.queue().context(), x, y, cosine, sine));
    }

    private boolean isSineComplex() {
        ElementType<?> type = s.type();
        return type != null && type.isComplex();
    }
}
