package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.memory.Memory;

/** A failure that needs no referee. */
record Refusal<T>(int code) implements Referee.Ruling<T> {
    @Override
    public int solve(Operand<T> x, int member, int column) {
        Lines line = new Lines.Columns(x, member);
        Memory memory = line.memory(column);
        int parts = x.type().parts();
        long at = line.start(column);
        for (int row = 0; row < x.layout().rows(); row++, at += line.rowStep()) {
            for (int part = 0; part < parts; part++) {
                memory.setReal(at * parts + part, Double.NaN);
            }
        }
        return code;
    }
}
