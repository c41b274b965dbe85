package dev.ladder.internal.cpu.block.check;

import dev.ladder.internal.cpu.block.dense.BlockCursor;
import dev.ladder.internal.cpu.block.dense.BlockPacking;
import dev.ladder.internal.cpu.block.dense.BlockPlan;
import dev.ladder.internal.cpu.block.dense.BlockRows;
import dev.ladder.internal.cpu.block.dense.Extremes;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * Certifies Hermitian definite members, in the units in which their diagonal entries have size 1.
 *
 * <p>If a matrix is Hermitian up to rounding and its pivots have one sign, no entry of it or of a Schur complement E(k)
 * exceeds 1. Block elimination is then backward stable if the blocks F(k) are modest too (Demmel, Higham and Schreiber,
 * Stability of block LU factorization, 1995). That bounds the residual of {@link Probes} by the size of their solutions.
 *
 * <p>The probes follow the right-hand sides in x. The column after them holds the weights, |A(i, i)|^(-1/2).
 */
final class BlockDefiniteness {
    /** The sizes of the diagonal entries. */
    final Extremes diagonal;

    private final BlockPlan plan;
    private final BlockPacking packing;
    private final DefiniteKernel kernel;
    private final CheckKernel checks;
    private final int probes;

    /** The last upper block of the window before, which factoring has overwritten. Empty until there is one. */
    private Memory kept;

    /** Those of all pivots so far: see {@link DefiniteKernel#signs}. */
    private long signs;

    BlockDefiniteness(BlockPlan plan) {
        this.plan = plan;
        this.packing = plan.packing();
        this.diagonal = new Extremes(packing);
        this.kernel = DefiniteKernel.of(packing);
        this.checks = CheckKernel.of(packing);
        this.probes = Probes.count(packing);
        this.kept = Scratch.newMemory(packing.type(), 0);
    }

    void start(BlockCursor x) {
        diagonal.clear();
        signs = -1;
        x.columns += probes;
    }

    /** Returns those of the members that are Hermitian in a window. */
    long admits(long members, BlockRows rows, int from, int to, BlockCursor x) {
        Memory memory = rows.upper.memory;
        double tolerance = 64.0 * packing.size() * packing.type().epsilon();
        long hermitian = members;
        for (int k = from; k < to && hermitian != 0; k++) {
            kernel.weigh(rows.diagonal, k, x, probes, diagonal);
            // The first block row has no blocks before it, and its diagonal one stands in.
            boolean isKept = k == from && k > 0;
            int above = isKept ? 0 : k > 0 ? rows.upper.position(k - 1) : rows.left(k);
            hermitian &= packing.membersOf(
                    kernel.isHermitian(rows.diagonal, k, rows.left(k), isKept ? kept : memory, above, x, tolerance));
        }
        if (hermitian != 0 && to < rows.blocks) {
            long bytes = packing.type().bytes();
            if (kept.byteSize() == 0) {
                kept = Scratch.newMemory(packing.type(), packing.blockLength());
            }
            Memory.copy(memory, rows.upper.position(to - 1) * bytes, kept, 0, packing.blockLength() * bytes);
        }
        return hermitian;
    }

    /** Returns those whose factors are as they should be. */
    long confirms(long members, BlockRows rows, int from, int to, BlockCursor x) {
        double growth = 8 + Math.sqrt(packing.size());
        long lanes = -1;
        for (int k = from; k < to; k++) {
            signs &= kernel.signs(rows.diagonal, k);
            lanes &= k > 0 ? kernel.isModest(rows.upper, k - 1, x, growth) : -1;
        }
        long oneSign = packing.membersOf(signs) | packing.membersOf(signs >>> Integer.SIZE);
        return members & packing.membersOf(lanes) & oneSign;
    }

    /** Returns those that solve the probes. A row's backward error is taken to be twice the block size times eps. */
    long regular(long members, BlockCursor x) {
        double largest =
                Probes.limit(plan) / (2.0 * packing.size() * packing.type().epsilon());
        long lanes = -1;
        for (int j = x.columns - probes; j < x.columns; j++) {
            lanes &= checks.within(x, j, (x.columns - j) * x.ld, plan.blocks(), 1, -largest, packing.smallest());
        }
        return members & packing.membersOf(lanes);
    }
}
