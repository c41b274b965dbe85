package dev.ladder.internal.cpu.wide;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;

/** Deals the members of one call to the threads and the tiers. */
public final class WideBandCall implements Cpu.Task {
    /** More right-hand sides are better served by the block kernels, which take them together. */
    private static final int MOST_COLUMNS = 8;

    private static final long ENTRIES_PER_PIECE = 1 << 16;

    /** Longer systems are taken one at a time. */
    private static final long MOST_ENTRIES_IN_LANES = 1 << 24;

    private static final Tiers GENERAL = new Tiers();
    private static final Tiers MIRRORED = new Tiers();

    private final Cpu cpu;
    private final WideBand<?> bands;
    private final Operand<?> x;
    private final int lanes;
    private final int membersPerPiece;
    private final BitSet solved = new BitSet();

    private WideBandCall(Cpu cpu, WideBand<?> bands, Operand<?> x, long entries) {
        int available = cpu.lanes(bands.type());
        this.cpu = cpu;
        this.bands = bands;
        this.x = x;
        this.lanes = 2L * bands.count() > available && entries * available <= MOST_ENTRIES_IN_LANES ? available : 1;
        this.membersPerPiece = lanes * (int) Math.max(1, ENTRIES_PER_PIECE / (entries * lanes));
    }

    /** Returns the members that it has solved for. The others of x stay as they are. */
    public static BitSet solve(Cpu cpu, WideBand<?> bands, Operand<?> x) {
        int columns = x.layout().columns();
        long entries = BandPlanes.length(bands, columns, Math.max(BandPlanes.RUN, cpu.lanes(bands.type())));
        if (x.count() != bands.count() || columns > MOST_COLUMNS || entries > Memory.MAX_ARRAY_LENGTH / 2) {
            return new BitSet();
        }
        WideBandCall call = new WideBandCall(cpu, bands, x, entries);
        boolean parallel = cpu.threads() > 1 && Operands.isShareable(x);
        for (Operand<?> diagonal : bands.diagonals()) {
            parallel = parallel && Operands.isShareable(diagonal);
        }
        cpu.run("bandFactorAndSolve", Math.ceilDiv(bands.count(), call.membersPerPiece), parallel, call);
        return call.solved;
    }

    @Override
    public void run(int piece, Scratch scratch) {
        int first = piece * membersPerPiece;
        int end = first + Math.min(membersPerPiece, bands.count() - first);
        if (lanes == 1) {
            solve(first, end, 1, scratch);
            return;
        }
        boolean plain = Operands.isPlain(x) && Operands.isPlain(bands.diagonal(0));
        double work = (bands.below() + 4.0) * (bands.above() + 4.0) * bands.order();
        (bands.mirrored() ? MIRRORED : GENERAL)
                .run(
                        cpu,
                        bands.type(),
                        plain,
                        first,
                        end,
                        lanes,
                        work,
                        (from, to, vectors) -> solve(from, to, vectors ? lanes : 1, scratch));
    }

    private void solve(int from, int to, int width, Scratch scratch) {
        WideBandSolver solver = new WideBandSolver(cpu, bands, x, width, lanes == 1, scratch);
        for (int first = from; first < to; first += Math.min(width, to - first)) {
            long members = solver.solve(first, to);
            synchronized (solved) {
                for (long rest = members; rest != 0; rest &= rest - 1) {
                    solved.set(first + Long.numberOfTrailingZeros(rest));
                }
            }
        }
    }
}
