package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockStorage;

/** The systems that share vectors: where their factors lie, and how each is solved. Bit m of a set is member m. */
final class BlockGroup {
    int first;
    long present;

    /** The members that {@link #storage} has factors without exchanges for. The others are doubted, or have failed. */
    long inOrder;

    /** The doubted members that are regular, so that their factors with exchanges are worth a try. */
    long regular;

    final BlockStorage storage;
    final int index;

    /** Where the factors with exchanges lie: in the same place, unless those without have to be kept too. */
    BlockStorage pivotedStorage;

    int pivotedIndex;

    /** For each member, the gain by which {@link BlockUnderflow} judges its solutions. */
    final double[] gains;

    BlockGroup(BlockPlan plan, BlockStorage storage, int index) {
        this.storage = storage;
        this.index = index;
        this.pivotedStorage = storage;
        this.pivotedIndex = index;
        this.gains = new double[plan.packing().members()];
    }

    BlockGroup moveTo(BlockPlan plan, int piece, int group) {
        first = plan.firstMember(piece, group);
        present = (1L << Math.min(gains.length, plan.count() - first)) - 1;
        return this;
    }

    /** Makes room for factors with exchanges, if there will be some beside those without. */
    void makeRoomForExchanges(BlockPlan plan, Recycler memory) {
        if (inOrder != 0 && doubted() != 0) {
            pivotedStorage = BlockStorage.allocate(plan, true, 1, memory);
            pivotedIndex = 0;
        }
    }

    long doubted() {
        return present & ~inOrder;
    }
}
