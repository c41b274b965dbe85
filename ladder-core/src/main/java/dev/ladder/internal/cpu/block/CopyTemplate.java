package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Squares;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/** Copies whole vectors where the layout has them, and single scalars otherwise. */
final class CopyTemplate implements CopyKernel {
    @Override
    public void spread(Members from, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        long increment = from.increment;
        if (lanes > 1 && from.spacing == 1) {
            Memory memory = from.memories[0];
            long start = from.origins[0] + offset;
            for (int i = 0; i < length; i++) {
                Value.load(memory, start + i * increment).storePack(packs, at + i * lanes);
            }
            return;
        }
        int done = transposable(from, length);
        if (done > 0) {
            aim(from, offset, at);
            transpose(from.memories[0], from.inMembers, packs, from.inPacks, done);
        }
        for (int lane = 0; lane < lanes && done < length; lane++) {
            Memory memory = from.memories[lane];
            long start = from.origins[lane] + offset;
            if (increment == 1) {
                for (int i = done; i < length; i++) {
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
        if (lanes > 1 && to.spacing == 1) {
            Memory memory = to.memories[0];
            long start = to.origins[0] + offset;
            for (int i = 0; i < length; i++) {
                Value.loadPack(packs, at + i * lanes).store(memory, start + i * increment);
            }
            return;
        }
        int done = transposable(to, length);
        if (done > 0) {
            aim(to, offset, at);
            transpose(packs, to.inPacks, to.memories[0], to.inMembers, done);
        }
        for (int lane = 0; lane < to.present && done < length; lane++) {
            Memory memory = to.memories[lane];
            long start = to.origins[lane] + offset;
            if (increment == 1) {
                for (int i = done; i < length; i++) {
                    Value.copyFromLane(packs, at + i * lanes, lane, memory, start + i);
                }
            } else {
                for (int i = 0; i < length; i++) {
                    Value.copyFromLane(packs, at + i * lanes, lane, memory, start + i * increment);
                }
            }
        }
    }

    /** Returns how many entries of a run make whole squares, in which each member has one vector of reals. */
    @Inline
    private static int transposable(Members members, int length) {
        boolean suits = Value.lanes() >= Transposition.LEAST_LANES && members.increment == 1 && members.spacing != 0;
        return suits ? length & -(Value.lanes() / Value.parts()) : 0;
    }

    @Inline
    private static void aim(Members members, long offset, int at) {
        aim(
                members.inMembers,
                (members.origins[0] + offset) * Value.parts(),
                members.spacing * Value.parts(),
                Value.lanes());
        aim(members.inPacks, (long) at * Value.parts(), Value.lanes(), Value.lanes() * Value.lanes());
    }

    private static void aim(Squares squares, long start, long step, int next) {
        squares.start = start;
        squares.odd = step;
        squares.pair = 2 * step;
        squares.next = next;
    }

    private static void transpose(Memory from, Squares source, Memory to, Squares target, int entries) {
        int count = (int) ((long) entries * Value.parts() / Value.lanes());
        Transposition.copy(from, source, to, target, count);
        if (Value.lanes() > 4) {
            Transposition.finish(to, target, count, 4);
        }
        if (Value.lanes() > 8) {
            Transposition.finish(to, target, count, 8);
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
