package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Copies whole vectors where the layout has them, and single scalars otherwise. */
final class CopyTemplate implements CopyKernel {
    @Override
    public void spread(Members from, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        long increment = from.increment;
        if (lanes > 1 && from.interleaved) {
            Memory memory = from.memories[0];
            long start = from.origins[0] + offset;
            for (int i = 0; i < length; i++) {
                Value.load(memory, start + i * increment).storePack(packs, at + i * lanes);
            }
            return;
        }
        for (int lane = 0; lane < lanes; lane++) {
            Memory memory = from.memories[lane];
            long start = from.origins[lane] + offset;
            if (increment == 1) {
                for (int i = 0; i < length; i++) {
                    Value.copyToLane(memory, start + i, packs, at + i * lanes, lane);
                }
            } else {
                for (int i = 0; i < length; i++) {
                    Value.copyToLane(memory, start + i * increment, packs, at + i * lanes, lane);
                }
            }
        }
    }

    @Override
    public void collect(Members to, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        long increment = to.increment;
        if (lanes > 1 && to.interleaved) {
            Memory memory = to.memories[0];
            long start = to.origins[0] + offset;
            for (int i = 0; i < length; i++) {
                Value.loadPack(packs, at + i * lanes).store(memory, start + i * increment);
            }
            return;
        }
        for (int lane = 0; lane < to.present; lane++) {
            Memory memory = to.memories[lane];
            long start = to.origins[lane] + offset;
            if (increment == 1) {
                for (int i = 0; i < length; i++) {
                    Value.copyFromLane(packs, at + i * lanes, lane, memory, start + i);
                }
            } else {
                for (int i = 0; i < length; i++) {
                    Value.copyFromLane(packs, at + i * lanes, lane, memory, start + i * increment);
                }
            }
        }
    }

    @Override
    public void pack(Members from, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        Memory memory = from.memories[0];
        long start = from.origins[0] + offset;
        int whole = from.increment == 1 ? length & -lanes : 0;
        for (int i = 0; i < whole; i += lanes) {
            Value.load(memory, start + i).storePack(packs, at + i);
        }
        if (whole < length) {
            Value.constant(0).storePack(packs, at + ((length - 1) & -lanes));
        }
        for (int i = whole; i < length; i++) {
            Value.copyToLane(memory, start + i * from.increment, packs, at + (i & -lanes), i & (lanes - 1));
        }
    }

    @Override
    public void unpack(Members to, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        Memory memory = to.memories[0];
        long start = to.origins[0] + offset;
        int whole = to.increment == 1 ? length & -lanes : 0;
        for (int i = 0; i < whole; i += lanes) {
            Value.loadPack(packs, at + i).store(memory, start + i);
        }
        for (int i = whole; i < length; i++) {
            Value.copyFromLane(packs, at + (i & -lanes), i & (lanes - 1), memory, start + i * to.increment);
        }
    }
}
