package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;

/**
 * The row exchanges of a group of systems, and how each system has fared. Each block has its reach, then for each
 * column and member the row that was chosen. Rows of the block below count on from the block size.
 */
public final class BlockPivots {
    /** Reaches: no rows were exchanged; only rows of the block; also rows of the block below. */
    public static final int NOWHERE = 0;

    public static final int WITHIN_BLOCK = 1;
    public static final int BLOCK_BELOW = 2;

    public final int[] codes;

    /** Two vectors of reals, through which a search reads its lanes. Taking them from registers can box vectors. */
    public final Memory candidates;

    private final int size;
    private final int members;
    private int[] rows = {};

    /** Where the group's exchanges start. */
    private int origin;

    private int block;
    private int at;

    public BlockPivots(BlockPacking packing) {
        this.size = packing.size();
        this.members = packing.members();
        this.codes = new int[members];
        this.candidates = Scratch.newMemory(packing.type().realType(), 2L * packing.lanes());
    }

    public static long length(BlockPacking packing, int blocks) {
        return blocks * (1 + (long) packing.size() * packing.members());
    }

    /** Turns to another group's exchanges, with no failures so far. */
    public void select(int[] exchanges, int start) {
        rows = exchanges;
        origin = start;
        Arrays.fill(codes, Codes.OK);
    }

    public BlockPivots moveTo(int newBlock) {
        block = newBlock;
        at = origin + block * (1 + size * members);
        return this;
    }

    /** Starts the current block with no exchanges. */
    public void clear() {
        rows[at] = NOWHERE;
    }

    public int reach() {
        return rows[at];
    }

    /** Returns the row that a column's pivot came from. Valid only if the block reaches somewhere. */
    public int row(int column, int member) {
        return column + rows[at + 1 + column * members + member];
    }

    public void choose(int column, int member, int row) {
        if (rows[at] == NOWHERE) {
            Arrays.fill(rows, at + 1, at + 1 + size * members, 0);
        }
        rows[at + 1 + column * members + member] = row - column;
        rows[at] = Math.max(rows[at], row < size ? WITHIN_BLOCK : BLOCK_BELOW);
    }

    /** Records unusable pivots in a column. Bit m of each set stands for member m. */
    public void fail(int column, long unusable, long zero) {
        for (int member = 0; member < members; member++) {
            if ((unusable >> member & 1) != 0 && codes[member] == Codes.OK) {
                codes[member] = (zero >> member & 1) != 0 ? Codes.breakdownAt(block * size + column) : Codes.NOT_FINITE;
            }
        }
    }
}
