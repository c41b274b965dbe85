package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.banded.elimination.Band;
import dev.ladder.internal.cpu.banded.elimination.BandSource;
import dev.ladder.internal.cpu.banded.elimination.GroupFactors;
import dev.ladder.internal.cpu.banded.elimination.Grouping;
import dev.ladder.internal.cpu.banded.elimination.Outcomes;
import dev.ladder.internal.cpu.banded.elimination.Phase;
import dev.ladder.internal.cpu.banded.tridiagonal.FactoredLine;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The factors of a batch's groups, or of its one matrix. */
final class StoredFactors<T> implements KernelFactors<T> {
    /** A longer system would gain as much from a {@link FactoredLine}, but not enough to justify its memory. */
    private static final int LONGEST_LINE = 1 << 20;

    private final Cpu cpu;
    private final BandSource source;
    private final Referee<T> referee;
    private final Grouping grouping;
    private final Phase phase;
    private final Recycler memory;
    private volatile List<GroupFactors<T>> groups;

    /** Made at the first solve that can use it. */
    private volatile @Nullable FactoredLine line;

    StoredFactors(
            Cpu cpu,
            BandSource source,
            Referee<T> referee,
            Grouping grouping,
            List<GroupFactors<T>> groups,
            Recycler memory) {
        this.cpu = cpu;
        this.source = source;
        this.referee = referee;
        this.grouping = grouping;
        this.groups = groups;
        this.memory = memory;
        boolean exchanged = false;
        for (GroupFactors<T> group : groups) {
            exchanged |= group.withoutExchanges() == null;
        }
        this.phase = exchanged ? Phase.SUBSTITUTING_EXCHANGED : Phase.SUBSTITUTING;
    }

    @Override
    public boolean solveLine(Object x) {
        FactoredLine known = line;
        if (known == null && source.halfBandwidth == 1 && !source.periodic && source.order <= LONGEST_LINE) {
            known = makeLine();
        }
        return known != null && known.solve(cpu, x);
    }

    private synchronized @Nullable FactoredLine makeLine() {
        Band band = groups.getFirst().withoutExchanges();
        if (line == null && band != null) {
            line = new FactoredLine(source, band, memory);
        }
        return line;
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        BatchRun<T> run = new BatchRun<>(cpu, source, referee, new Outcomes(codes), Operands.isShareable(x));
        if (x.count() == 1 && x.layout().columns() == 1) {
            run.solveLine(groups.getFirst(), x);
        } else if (grouping.lines() == 1) {
            run.solveAll(groups.getFirst(), x);
        } else {
            run.solveMembers(grouping, groups, phase, x);
        }
    }

    @Override
    public int grain() {
        return grouping.width();
    }

    @Override
    public KernelFactors<T> part(int first, int count) {
        if (grouping.lines() == 1) {
            return this;
        }
        Grouping part = new Grouping(count, grouping.width(), 1, false);
        int firstGroup = first / grouping.width();
        return new StoredFactors<>(
                cpu, source, referee, part, groups.subList(firstGroup, firstGroup + part.count()), memory);
    }

    @Override
    public void close() {
        groups = List.of();
        line = null;
    }
}
