package dev.ladder.internal.cpu.block;

import dev.ladder.data.Operand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;

/** A cursor over an operand: the members of one group, which it copies into work space and back. */
final class Members {
    /** For each lane, where its member starts. Lanes beyond those present repeat the last member. */
    final Memory[] memories;

    final long[] origins;
    final long increment;

    /** The lanes that are copied out. */
    long chosen;

    /** The distance between the members of adjacent lanes if it is always the same, in one buffer; else 0. */
    long spacing;

    private long present;
    private final Operand<?> operand;
    private final Packing packing;
    private final CopyKernel kernel;
    private final long ld;

    /** Says once, for all the cursors of a call, which copy kernel an operand needs. */
    record Source(Operand<?> operand, boolean plain) {
        Source(Operand<?> operand) {
            this(operand, Operands.isPlain(operand));
        }
    }

    Members(Packing packing, Source source) {
        this.operand = source.operand();
        this.packing = packing;
        this.kernel = CopyKernel.VARIANTS.withLanes(packing.lanes(), packing.type(), source.plain());
        this.memories = new Memory[packing.members()];
        this.origins = new long[packing.members()];
        this.increment = operand.layout().increment();
        this.ld = operand.layout().leadingDimension();
    }

    void moveTo(int first) {
        int count = Math.min(memories.length, operand.count() - first);
        present = (1L << count) - 1;
        chosen = present;
        spacing = count > 1 && operand.buffers().size() == 1 ? operand.offset(first + 1) - operand.offset(first) : 0;
        for (int lane = 0; lane < memories.length; lane++) {
            int member = first + Math.min(lane, count - 1);
            memories[lane] = Operands.memory(operand, member);
            origins[lane] = operand.offset(member);
            spacing = origins[lane] == origins[0] + lane * spacing ? spacing : 0;
        }
    }

    /** Copies square blocks {@code from} to {@code to - 1}. The first goes with {@code slot} of the cursor. */
    void copyBlocks(Direction direction, int from, int to, BlockCursor cursor, int slot) {
        int size = packing.size();
        copyPieces(
                direction, from * ld * size, ld, (to - from) * size, cursor.memory, cursor.position(slot), cursor.ld);
    }

    /** Copies a column, whose block rows lie {@code blockStep} apart, to column j of x. */
    void loadColumn(int column, long blockStep, int blocks, BlockCursor x, int j) {
        copyPieces(Direction.IN, column * ld, blockStep, blocks, x.memory, x.position(0) + j * x.ld, x.blockStep);
    }

    /** Copies it back for some lanes. Whole vectors move only if these are all. */
    void storeColumn(int column, long blockStep, int blocks, BlockCursor x, int j, long lanes) {
        long even = spacing;
        spacing = lanes == present ? even : 0;
        chosen = lanes;
        copyPieces(Direction.OUT, column * ld, blockStep, blocks, x.memory, x.position(0) + j * x.ld, x.blockStep);
        spacing = even;
        chosen = present;
    }

    /** Copies pieces of one block's height, as a single run if they follow each other on both sides. */
    private void copyPieces(Direction direction, long offset, long step, int pieces, Memory packs, int at, int atStep) {
        int size = packing.size();
        if (pieces > 0 && step == size * increment && atStep == size * packing.members()) {
            copyRun(direction, offset, pieces * size, packs, at);
            return;
        }
        for (int piece = 0; piece < pieces; piece++) {
            copyRun(direction, offset + piece * step, size, packs, at + piece * atStep);
        }
    }

    private void copyRun(Direction direction, long offset, int length, Memory packs, int at) {
        if (direction == Direction.IN && packing.systemPerLane()) {
            kernel.spread(this, offset, length, packs, at);
        } else if (direction == Direction.IN) {
            kernel.pack(this, offset, length, packs, at);
        } else if (packing.systemPerLane()) {
            kernel.collect(this, offset, length, packs, at);
        } else {
            kernel.unpack(this, offset, length, packs, at);
        }
    }

    /** Into work space, or out of it. */
    enum Direction {
        IN,
        OUT
    }
}
