package dev.ladder.internal.cpu.banded.step;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels.Step;
import dev.ladder.internal.backend.ProductKernels.Strand;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.Phase;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Cuts the lines of one call into groups that stay in the cache, and deals them to the threads and the tiers. */
public final class StepCall implements Cpu.Task {
    /** The planes of a group should fit the second-level cache with room to spare. */
    private static final int GROUP_BYTES = Integer.getInteger("gb", 1 << 19);

    /** Lines of which one pack exceeds this size go one at a time, to save memory. */
    private static final int MOST_GROUP_BYTES = 1 << 26;

    /** Lines that lie side by side are read in runs of up to this many bytes, which the processor prefetches. */
    private static final int RUN_BYTES = Integer.getInteger("rb", 1 << 12);

    /** From so many steps on, the reading no longer counts. */
    private static final int MANY_STEPS = 8;

    private static final int LEAST_PIECE_ENTRIES = 1 << 16;
    private static final int PIECES_PER_THREAD = 8;

    private final Cpu cpu;
    private final Step<?> step;
    private final BandSource source;
    private final int width;
    private final int linesPerPiece;
    private final BitSet done = new BitSet();

    private StepCall(Cpu cpu, Step<?> step) {
        this.cpu = cpu;
        this.step = step;
        this.source = new BandSource(step.a(), step.transposed());
        int lines = step.x().count();
        long lineEntries = (long) source.order * step.steps();
        int threads = Math.clamp(lines / Math.ceilDiv(LEAST_PIECE_ENTRIES, lineEntries), 1, cpu.threads());
        this.width = width(Math.ceilDiv(lines, threads));
        int groups = Math.ceilDiv(lines, width);
        long groupsPerPiece = threads == 1 ? groups : Math.ceilDiv(groups, PIECES_PER_THREAD * threads);
        this.linesPerPiece = (int) Math.min(groupsPerPiece * width, lines);
    }

    /** Returns the members that it has advanced. Nothing is written for the others. */
    public static BitSet run(Cpu cpu, Step<?> step) {
        List<Operand<?>> operands = new ArrayList<>(step.a().diagonals());
        for (Strand<?> strand : step.b()) {
            if (Math.abs(strand.offset()) > 2
                    || (strand.conjugate() && step.x().type().isComplex())) {
                return new BitSet();
            }
            operands.add(strand.entries());
        }
        if (step.a().periodic() && step.a().diagonals().size() > 3) {
            return new BitSet();
        }
        boolean shareable = Operands.isShareable(step.x()) && Operands.isShareable(step.result());
        shareable &= step.c() == null || Operands.isShareable(step.c());
        for (Operand<?> operand : operands) {
            shareable &= Operands.isShareable(operand);
        }
        StepCall call = new StepCall(cpu, step);
        cpu.run("banded_step", Math.ceilDiv(step.x().count(), call.linesPerPiece), shareable, call);
        return call.done;
    }

    private int width(int linesPerThread) {
        int lanes = cpu.lanes(source.type);
        long lineBytes = (long) GroupStepper.planes(step) * source.order * source.type.bytes();
        if (step.x().count() == 1 || lineBytes * lanes > MOST_GROUP_BYTES) {
            return 1;
        }
        boolean adjacent = new Lines.Members(step.x(), 0).lineStep() == 1 && step.steps() < MANY_STEPS;
        long wanted = adjacent ? RUN_BYTES / source.type.bytes() : Integer.getInteger("pk", LaneGroup.PACKS) * lanes;
        long useful = Math.min(GROUP_BYTES / lineBytes, 2L * linesPerThread - 1);
        return Math.max(lanes, (int) Long.highestOneBit(Math.min(wanted, useful)));
    }

    @Override
    public void run(int piece, Scratch scratch) {
        int from = piece * linesPerPiece;
        int to = from + Math.min(linesPerPiece, step.x().count() - from);
        long entries = (long) source.order * step.steps();
        Lines lines = new Lines.Members(step.x(), 0);
        Phase.STEPPING.run(cpu, source, lines, entries, from, to, width, (start, end, vectors) -> {
            int lanes = vectors ? cpu.lanes(source.type) : 1;
            GroupStepper stepper = new GroupStepper(step, source, lanes, width, scratch);
            for (int first = start; first < end; first += Math.min(width, end - first)) {
                BitSet doubted = stepper.advance(first, end);
                report(first, first + Math.min(width, end - first), doubted);
            }
        });
    }

    private synchronized void report(int first, int end, BitSet doubted) {
        done.set(first, end);
        for (int k = doubted.nextSetBit(0); k >= 0 && k < end - first; k = doubted.nextSetBit(k + 1)) {
            done.clear(first + k);
        }
    }
}
