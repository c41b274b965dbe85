package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/** Copies whole vectors where the layout has them, and single scalars otherwise. */
final class CopyTemplate implements CopyKernel {
    @Override
    public void spread(Members from, long offset, int length, Memory packs, int at) {
        int done = transposable(from, length);
        if (done > 0) {
            Transposes.copy(true, from, offset, done, packs, at);
        }
        if (done < length) {
            spreadRest(from, offset + done, length - done, packs, at + done * Value.lanes());
        }
    }

    @Override
    public void collect(Members to, long offset, int length, Memory packs, int at) {
        int done = transposable(to, length);
        if (done > 0) {
            Transposes.copy(false, to, offset, done, packs, at);
        }
        if (done < length) {
            collectRest(to, offset + done, length - done, packs, at + done * Value.lanes());
        }
    }

    /** Returns how many entries of a run make whole squares, in which each member has one vector of reals. */
    @Inline
    private static int transposable(Members members, int length) {
        boolean suits = Value.lanes() >= Transposition.LEAST_LANES && members.increment == 1 && members.spacing != 0;
        return suits ? length & -(Value.lanes() / Value.parts()) : 0;
    }

    private static void spreadRest(Members from, long offset, int length, Memory packs, int at) {
        copyEntries(true, from, offset, length, packs, at);
    }

    private static void collectRest(Members to, long offset, int length, Memory packs, int at) {
        copyEntries(false, to, offset, length, packs, at);
    }

    @Inline
    private static void copyEntries(boolean in, Members members, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        long increment = members.increment;
        if (lanes > 1 && members.spacing == 1) {
            for (int i = 0; i < length; i++) {
                copyPack(in, members.memories[0], members.origins[0] + offset + i * increment, packs, at + i * lanes);
            }
            return;
        }
        for (int lane = 0; lane < (in ? lanes : members.present); lane++) {
            Memory memory = members.memories[lane];
            long start = members.origins[lane] + offset;
            if (increment == 1) {
                for (int i = 0; i < length; i++) {
                    copyLane(in, memory, start + i, packs, at + i * lanes, lane);
                }
            } else {
                for (int i = 0; i < length; i++) {
                    copyLane(in, memory, start + i * increment, packs, at + i * lanes, lane);
                }
            }
        }
    }

    @Override
    public void pack(Members from, long offset, int length, Memory packs, int at) {
        if (length % Value.lanes() != 0) {
            Value.constant(0).storePack(packs, at + (length & -Value.lanes()));
        }
        copyColumn(true, from, offset, length, packs, at);
    }

    @Override
    public void unpack(Members to, long offset, int length, Memory packs, int at) {
        copyColumn(false, to, offset, length, packs, at);
    }

    @Inline
    private static void copyColumn(boolean in, Members member, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        Memory memory = member.memories[0];
        long start = member.origins[0] + offset;
        int whole = member.increment == 1 ? length & -lanes : 0;
        // Four streams come from memory faster than one.
        int quarter = (whole / 4) & -lanes;
        long second = start + quarter;
        long third = second + quarter;
        long fourth = third + quarter;
        for (int i = 0; i < quarter; i += lanes) {
            copyPack(in, memory, start + i, packs, at + i);
            copyPack(in, memory, second + i, packs, at + quarter + i);
            copyPack(in, memory, third + i, packs, at + 2 * quarter + i);
            copyPack(in, memory, fourth + i, packs, at + 3 * quarter + i);
        }
        for (int i = 4 * quarter; i < whole; i += lanes) {
            copyPack(in, memory, start + i, packs, at + i);
        }
        for (int i = whole; i < length; i++) {
            copyLane(in, memory, start + i * member.increment, packs, at + (i & -lanes), i & (lanes - 1));
        }
    }

    @Inline
    private static void copyPack(boolean in, Memory memory, long index, Memory packs, int at) {
        if (in) {
            Value.load(memory, index).storePack(packs, at);
        } else {
            Value.loadPack(packs, at).store(memory, index);
        }
    }

    @Inline
    private static void copyLane(boolean in, Memory memory, long index, Memory packs, int at, int lane) {
        if (in) {
            Value.copyToLane(memory, index, packs, at, lane);
        } else {
            Value.copyFromLane(packs, at, lane, memory, index);
        }
    }
}
