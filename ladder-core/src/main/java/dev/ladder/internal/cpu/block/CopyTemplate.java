package dev.ladder.internal.cpu.block;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Quarters;
import dev.ladder.internal.cpu.runtime.Runs;
import dev.ladder.internal.cpu.runtime.Transposition;
import dev.ladder.internal.memory.Memory;

/**
 * Copies whole vectors where the layout has them, and single scalars otherwise. Each loop has a method of its own,
 * because HotSpot's first compiler gives up on one with many accesses to segments.
 */
@Template(anyMemory = true)
final class CopyTemplate implements CopyKernel {
    @Override
    public void spread(Members from, long offset, int length, Memory packs, int at) {
        copyGroup(true, from, offset, length, packs, at);
    }

    @Override
    public void collect(Members to, long offset, int length, Memory packs, int at) {
        copyGroup(false, to, offset, length, packs, at);
    }

    @Inline
    private static void copyGroup(boolean in, Members members, long offset, int length, Memory packs, int at) {
        if (Value.lanes() > 1 && members.spacing == 1) {
            copyInterleaved(in, members, offset, length, packs, at);
            return;
        }
        int done = members.increment == 1 && members.spacing != 0 ? Runs.transposable(length) : 0;
        if (done > 0 && in) {
            transposeIn(members, offset, done, packs, at);
        } else if (done > 0) {
            transposeOut(members, offset, done, packs, at);
        }
        if (done < length && in) {
            lanesIn(members, offset + done, length - done, packs, at + done * Value.lanes());
        } else if (done < length) {
            lanesOut(members, offset + done, length - done, packs, at + done * Value.lanes());
        }
    }

    private static void transposeIn(Members from, long offset, int length, Memory packs, int at) {
        Runs.copy(true, from.memories[0], from.origins[0] + offset, from.spacing, length, packs, at);
        if (Value.lanes() > Transposition.MOST_VECTORS) {
            finishIn(from, offset, length, packs, at);
        }
    }

    private static void transposeOut(Members to, long offset, int length, Memory packs, int at) {
        Runs.copy(false, to.memories[0], to.origins[0] + offset, to.spacing, length, packs, at);
        if (Value.lanes() > Transposition.MOST_VECTORS) {
            finishOut(to, offset, length, packs, at);
        }
    }

    private static void finishIn(Members from, long offset, int length, Memory packs, int at) {
        Runs.finish(true, from.memories[0], from.origins[0] + offset, from.spacing, length, packs, at);
    }

    private static void finishOut(Members to, long offset, int length, Memory packs, int at) {
        Runs.finish(false, to.memories[0], to.origins[0] + offset, to.spacing, length, packs, at);
    }

    private static void copyInterleaved(boolean in, Members members, long offset, int length, Memory packs, int at) {
        long start = members.origins[0] + offset;
        for (int i = 0; i < length; i++) {
            copyPack(in, members.memories[0], start + i * members.increment, packs, at + i * Value.lanes());
        }
    }

    private static void lanesIn(Members from, long offset, int length, Memory packs, int at) {
        copyLanes(true, from, offset, length, packs, at);
    }

    private static void lanesOut(Members to, long offset, int length, Memory packs, int at) {
        copyLanes(false, to, offset, length, packs, at);
    }

    @Inline
    private static void copyLanes(boolean in, Members members, long offset, int length, Memory packs, int at) {
        int lanes = Value.lanes();
        long increment = members.increment;
        for (int lane = 0; lane < lanes; lane++) {
            if (!in && (members.chosen >> lane & 1) == 0) {
                continue;
            }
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
        int whole = member.increment == 1 ? length & -lanes : 0;
        int quarter = in && Value.parts() == 1 ? (whole / 4) & -lanes : 0;
        if (quarter > 0) {
            packQuarters(member.memories[0], member.origins[0] + offset, quarter, packs, at);
        }
        Memory memory = member.memories[0];
        long start = member.origins[0] + offset;
        for (int i = 4 * quarter; i < whole; i += lanes) {
            copyPack(in, memory, start + i, packs, at + i);
        }
        for (int i = whole; i < length; i++) {
            copyLane(in, memory, start + i * member.increment, packs, at + (i & -lanes), i & (lanes - 1));
        }
    }

    /** A method of its own, to keep its caller short. A complex type would make too many accesses. */
    private static void packQuarters(Memory from, long first, int quarter, Memory packs, int at) {
        Quarters.pack(from, first, quarter, packs, at);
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
