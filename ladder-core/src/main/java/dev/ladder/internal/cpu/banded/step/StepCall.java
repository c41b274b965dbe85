package dev.ladder.internal.cpu.banded.step;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels.Step;
import dev.ladder.internal.backend.ProductKernels.Strand;
import dev.ladder.internal.cpu.banded.elimination.Backlog;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.Phase;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.Lines;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Cuts the lines of one call into groups that stay in the cache, and deals them to the threads and the tiers. */
public final class StepCall implements Cpu.Task {
    /** The planes of a group should fit the second-level cache with room to spare. */
    private static final int GROUP_BYTES = 1 << 19;

    /** Lines of which one pack exceeds this size go one at a time, to save memory. */
    private static final int MOST_GROUP_BYTES = 1 << 26;

    /** Lines that lie side by side are read in runs of up to this many bytes, which the processor prefetches. */
    private static final int RUN_BYTES = 1 << 11;

    private static final int LEAST_PIECE_ENTRIES = 1 << 16;
    private static final int PIECES_PER_THREAD = 8;

    private final Cpu cpu;
    private final Step<?> step;
    private final BandSource source;
    private final Lines lines;
    private final int width;
    private final int linesPerPiece;
    private final BitSet done = new BitSet();

    private StepCall(Cpu cpu, Step<?> step) {
        this.cpu = cpu;
        this.step = step;
        this.source = new BandSource(step.a(), step.transposed());
        this.lines = new Lines.Members(step.x(), 0);
        int count = step.x().count();
        long lineEntries = (long) source.order * step.steps();
        int threads = Math.clamp(count / Math.ceilDiv(LEAST_PIECE_ENTRIES, lineEntries), 1, cpu.threads());
        this.width = width(Math.ceilDiv(count, threads));
        int groups = Math.ceilDiv(count, width);
        long groupsPerPiece = threads == 1 ? groups : Math.ceilDiv(groups, PIECES_PER_THREAD * threads);
        this.linesPerPiece = (int) Math.min(groupsPerPiece * width, count);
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
        boolean shareable = Operands.isShareable(step.x()) && Operands.isShareable(step.result());
        shareable &= step.c() == null || Operands.isShareable(step.c());
        for (Operand<?> operand : operands) {
            shareable &= Operands.isShareable(operand);
        }
        StepCall call = new StepCall(cpu, step);
        cpu.run("banded_step", Math.ceilDiv(step.x().count(), call.linesPerPiece), shareable, call);
        return call.done;
    }

    /** Returns one pack, which keeps many steps in the cache, or more for one step of lines that lie side by side. */
    private int width(int linesPerThread) {
        int pack = pack(cpu.lanes(source.type));
        long lineBytes = (long) GroupStepper.planes(step) * source.order * source.type.bytes();
        if (step.x().count() == 1 || lineBytes * pack > MOST_GROUP_BYTES) {
            return 1;
        }
        if (step.steps() > 1 || lines.lineStep() != 1) {
            return pack;
        }
        long fitting = Math.min(RUN_BYTES / source.type.bytes(), GROUP_BYTES / lineBytes);
        return Math.max(pack, (int) Long.highestOneBit(
                Math.min(fitting, 2L * Math.min(linesPerThread, lines.run(0)) - 1)));
    }

    /** Without vectors, two lines hide each other's latency. */
    static int pack(int lanes) {
        return Math.max(lanes, 2);
    }

    @Override
    public void run(int piece, Scratch scratch) {
        int from = piece * linesPerPiece;
        int to = from + Math.min(linesPerPiece, step.x().count() - from);
        Phase.STEPPING.run(
                cpu,
                source,
                lines,
                (long) source.order * step.steps(),
                from,
                to,
                width,
                (start, end, vectors) -> advance(start, end, vectors ? cpu.lanes(source.type) : 1, scratch));
    }

    /** A wide group takes whole packs of one run of lines. What those leave goes in groups of one pack, afterwards. */
    private void advance(int from, int to, int lanes, Scratch scratch) {
        int pack = Math.min(width, pack(lanes));
        Backlog left = new Backlog(from);
        if (width > pack(cpu.lanes(source.type))) {
            GroupStepper stepper = new GroupStepper(step, source, lanes, width, scratch);
            int first = from;
            while (first < to) {
                int run = Math.min(Math.min(width, to - first), lines.run(first));
                int end = first + (run & -lanes);
                if (end > first) {
                    report(first, end, stepper.advance(first, end));
                }
                left.add(end, first + run);
                first += run;
            }
        } else {
            left.add(from, to);
        }
        if (left.isEmpty()) {
            return;
        }
        GroupStepper stepper = new GroupStepper(step, source, lanes, pack, scratch);
        int first = left.next(from);
        while (first >= 0) {
            int end = left.endOfRun(first);
            for (; first < end; first += Math.min(pack, end - first)) {
                report(first, first + Math.min(pack, end - first), stepper.advance(first, end));
            }
            first = left.next(end);
        }
    }

    private synchronized void report(int first, int end, BitSet doubted) {
        done.set(first, end);
        for (int k = doubted.nextSetBit(0); k >= 0 && k < end - first; k = doubted.nextSetBit(k + 1)) {
            done.clear(first + k);
        }
    }
}
