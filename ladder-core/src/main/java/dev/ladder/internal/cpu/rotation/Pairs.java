package dev.ladder.internal.cpu.rotation;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;

/** A cursor over a batch: one member's two vectors, and the matrix H, with a real diagonal, that transforms them. */
final class Pairs {
    Memory x;
    Memory y;
    long xStart;
    long yStart;
    final long xStep;
    final long yStep;
    double h11;
    double h22;
    double h12Re;
    double h12Im;
    double h21Re;
    double h21Im;

    private final Operand<?> xs;
    private final Operand<?> ys;

    Pairs(Operand<?> xs, Operand<?> ys) {
        this.xs = xs;
        this.ys = ys;
        this.x = Operands.memory(xs, 0);
        this.y = Operands.memory(ys, 0);
        // Two reversed vectors pair up as two forward ones do.
        int direction = isBackward() ? -1 : 1;
        this.xStep = direction * xs.layout().increment();
        this.yStep = direction * ys.layout().increment();
    }

    private boolean isBackward() {
        return xs.layout().increment() == -1 && ys.layout().increment() == -1;
    }

    void moveTo(int member) {
        int back = isBackward() ? xs.layout().rows() - 1 : 0;
        x = Operands.memory(xs, member);
        y = Operands.memory(ys, member);
        xStart = xs.offset(member) - back;
        yStart = ys.offset(member) - back;
    }
}
