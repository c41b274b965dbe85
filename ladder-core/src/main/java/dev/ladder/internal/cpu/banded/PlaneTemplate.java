package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** The loops of {@link PlaneKernel}. */
@Template
final class PlaneTemplate implements PlaneKernel {
    @Override
    public void fill(Memory memory, int from, int to, double value) {
        for (int at = from; at < to; at += Value.lanes()) {
            Value.constant(value).storePack(memory, at);
        }
    }

    @Override
    public void move(Memory memory, int from, int to, int distance) {
        for (int at = from; at < to; at += Value.lanes()) {
            Value.loadPack(memory, at + distance)
                    .plus(Value.loadPack(memory, at))
                    .storePack(memory, at + distance);
            Value.constant(0).storePack(memory, at);
        }
    }

    @Override
    public boolean allFiniteAndNonzero(Memory memory, int from, int to) {
        for (int at = from; at < to; at += Value.lanes()) {
            Value entry = Value.loadPack(memory, at);
            if (entry.isZero().any() || !entry.isFinite().all()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int firstZero(Memory memory, int from, int to, int width, int system) {
        int lane = system % Value.lanes();
        for (int at = from + system - lane; at < to; at += width) {
            if ((Value.loadPack(memory, at).isZero().bits() >> lane & 1) != 0) {
                return (at - from) / width;
            }
        }
        return -1;
    }

    @Override
    public boolean isFinite(Memory memory, int from, int to, int width, int system) {
        int lane = system % Value.lanes();
        long finite = -1;
        for (int at = from + system - lane; at < to; at += width) {
            finite &= Value.loadPack(memory, at).isFinite().bits();
        }
        return (finite >> lane & 1) != 0;
    }
}
