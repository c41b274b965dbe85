package dev.ladder.banded;

import dev.ladder.Context;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import java.util.ArrayList;
import java.util.List;

/** Diagonals in a context's memory. */
record OperandDiagonals<T extends Scalar>(Backend owner, List<Operand<T>> operands) implements Diagonals<T> {
    static <T extends Scalar> OperandDiagonals<T> checked(Backend owner, List<Operand<T>> operands) {
        Operand<T> main = operands.get(operands.size() / 2);
        for (int k = 0; k < operands.size(); k++) {
            String name = Diagonals.name(k, operands.size() / 2);
            Arguments.type(name, operands.get(k).type(), main.type());
            Arguments.shape(name, operands.get(k), main.layout().rows(), 1, main.count());
            Arguments.readable(owner, name, operands.get(k));
        }
        return new OperandDiagonals<>(owner, operands);
    }

    static <T extends Scalar> OperandDiagonals<T> of(Context context, Layout layout, List<Buffer<T>> buffers) {
        List<Operand<T>> operands = new ArrayList<>();
        for (Buffer<T> buffer : buffers) {
            if (buffer.length() < layout.requiredLength()) {
                throw new IllegalArgumentException(Diagonals.name(operands.size(), buffers.size() / 2) + " has "
                        + buffer.length() + " elements, but " + layout + " needs " + layout.requiredLength());
            }
            operands.add(buffer.as(layout));
        }
        return checked(Backend.of(context), List.copyOf(operands));
    }

    @Override
    public ElementType<T> type() {
        return operands.getFirst().type();
    }

    @Override
    public int order() {
        return operands.get(halfBandwidth()).layout().rows();
    }

    @Override
    public int halfBandwidth() {
        return operands.size() / 2;
    }

    @Override
    public int count() {
        return operands.getFirst().count();
    }

    @Override
    public Backend backend() {
        owner.requireOpen();
        return owner;
    }
}
