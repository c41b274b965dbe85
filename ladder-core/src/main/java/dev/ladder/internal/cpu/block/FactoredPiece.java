package dev.ladder.internal.cpu.block;

import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockStorage;
import dev.ladder.internal.cpu.block.dense.StoredMember;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The stored factors of a piece of a batch. They lie as the tier that made them packs them, and are copied when the other
 * tier first solves with them. Thread-safe.
 */
final class FactoredPiece {
    private final int piece;
    private final boolean pivoted;
    private final Recycler memory;
    private @Nullable Form plain;
    private @Nullable Form vector;

    @SuppressWarnings("ArrayRecordComponent")
    private record Form(BlockPlan plan, BlockGroup[] groups) {}

    FactoredPiece(BlockPlan plan, int piece, boolean pivoted, BlockStorage storage, Recycler memory) {
        this.piece = piece;
        this.pivoted = pivoted;
        this.memory = memory;
        keep(form(plan, storage));
    }

    private Form form(BlockPlan plan, BlockStorage storage) {
        BlockGroup[] groups = new BlockGroup[plan.groups(piece)];
        for (int index = 0; index < groups.length; index++) {
            groups[index] = new BlockGroup(plan, storage, index).moveTo(plan, piece, index);
        }
        return new Form(plan, groups);
    }

    private Form keep(Form form) {
        if (form.plan.packing().lanes() == 1) {
            plain = form;
        } else {
            vector = form;
        }
        return form;
    }

    /** Returns the groups as a plan packs them. The plain ones are let go when vector ones are used again. */
    synchronized BlockGroup[] groups(BlockPlan plan) {
        boolean vectors = plan.packing().lanes() > 1;
        Form wanted = vectors ? vector : plain;
        if (wanted == null) {
            wanted = keep(repack(Objects.requireNonNull(vectors ? plain : vector), plan));
        } else if (vectors && plain != null) {
            memory.disown(plain.groups[0].storage.scalars());
            plain = null;
        }
        return wanted.groups;
    }

    private Form repack(Form source, BlockPlan plan) {
        Form target = form(plan, BlockStorage.allocate(plan, pivoted, plan.groups(piece), memory));
        int sourceMembers = source.plan.packing().members();
        int index = 0;
        for (BlockGroup to : target.groups) {
            int members = Long.bitCount(to.present);
            for (int member = 0; member < members; member++) {
                BlockGroup from = source.groups[(index + member) / sourceMembers];
                int lane = (index + member) % sourceMembers;
                to.inOrder |= (from.inOrder >> lane & 1) << member;
                to.regular |= (from.regular >> lane & 1) << member;
                to.gains[member] = from.gains[lane];
            }
            if (pivoted) {
                to.makeRoomForExchanges(plan, memory);
            }
            for (int member = 0; member < members; member++, index++) {
                BlockGroup from = source.groups[index / sourceMembers];
                int lane = index % sourceMembers;
                if ((to.inOrder >> member & 1) != 0) {
                    new StoredMember(plan, to.storage, to.index, member)
                            .copyBlocks(new StoredMember(source.plan, from.storage, from.index, lane), 3);
                } else if ((to.regular >> member & 1) != 0) {
                    new StoredMember(plan, to.pivotedStorage, to.pivotedIndex, member)
                            .copyPivoted(new StoredMember(source.plan, from.pivotedStorage, from.pivotedIndex, lane));
                }
            }
        }
        return target;
    }
}
