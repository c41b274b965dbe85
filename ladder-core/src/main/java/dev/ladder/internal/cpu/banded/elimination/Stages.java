package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.Referee;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes the systems under a {@link LaneGroup} through the stages: {@link InOrder}, then {@link Exchanging}, then the
 * {@link Referee}. A line of x is written only by the stage that vouches for it, and which stage that is depends on the
 * line and its matrix alone. One thread uses a solver.
 */
public final class Stages<T> {
    /** Matrices that are far from dominant show it within so many rows, and are spared the rest of the first stage. */
    public static final int TRIAL_ROWS = 32;

    /** Rows are copied and eliminated a few at a time, so that they stay in the cache. */
    private static final int BYTES_PER_PASS = 1 << 16;

    public final LaneGroup group;
    public final InOrder inOrder;

    private final BandSource source;
    private final Referee<T> referee;
    private final Outcomes outcomes;
    private final Scratch scratch;
    private final int rowsPerPass;

    public Stages(BandSource source, Referee<T> referee, Outcomes outcomes, int lanes, int width, Scratch scratch) {
        this.group = new LaneGroup(source.type, lanes, width);
        this.inOrder = InOrder.of(source, group.lanes);
        this.source = source;
        this.referee = referee;
        this.outcomes = outcomes;
        this.scratch = scratch;
        this.rowsPerPass = rowsPerPass(source, width);
    }

    private static int rowsPerPass(BandSource source, int width) {
        return Math.max(4, BYTES_PER_PASS / (width * source.type.bytes()));
    }

    /** Returns the most scalars of scratch space that factoring a group takes. */
    public static long factorWorkspace(int halfBandwidth, int order, int width, boolean pivoted) {
        long band = Band.length(halfBandwidth, order, width);
        return pivoted ? (width == 1 ? 1 : 2) * band + ExchangedFactors.length(halfBandwidth, order, width) : band;
    }

    /** Returns the same for solving. */
    public static long solveWorkspace(int order, int width, boolean pivoted) {
        return (pivoted ? ExchangedFactors.SIDE_PLANES : 1) * Sides.length(order, width);
    }

    /** Factors the group's matrices: into {@code stored} memory, with a report on each, or else into scratch space. */
    public GroupFactors<T> factor(@Nullable Recycler stored) {
        GroupFactors<T> factors = new GroupFactors<>(group.first(), group.width);
        Band band = band(source, Slots.BAND, stored);
        BitSet doubted = factorInOrder(source, group, band);
        factors.inOrder = doubted.cardinality() < group.count() ? band : null;
        if (!doubted.isEmpty() && source.pivoted) {
            BandSource pivoting = source.forExchanges();
            Band matrices = factors.inOrder == null && !source.periodic
                    ? band
                    : band(pivoting, factors.inOrder == null ? Slots.BAND : Slots.SECOND_BAND, stored);
            pivoting.loadAll(group, matrices);
            factorExchanging(factors, matrices, doubted, stored);
        } else {
            for (int k = doubted.nextSetBit(0); k >= 0; k = doubted.nextSetBit(k + 1)) {
                // Pivots that are merely too small or too large to invert are no failure.
                int code = inOrder.pivotCode(band, k);
                factors.rulings.put(k, code == Codes.OK ? referee.examine(factors.first + k) : new Refusal<>(code));
            }
        }
        if (stored != null) {
            factors.rulings.forEach((k, ruling) -> outcomes.report(factors.first + k, ruling.code()));
        }
        return factors;
    }

    /** Factors the group's matrices into scratch space, or returns null unless all are certified. */
    public @Nullable GroupFactors<T> factorIfCertified() {
        GroupFactors<T> factors = new GroupFactors<>(group.first(), group.width);
        factors.inOrder = band(source, Slots.BAND, null);
        return factorInOrder(source, group, factors.inOrder).isEmpty() ? factors : null;
    }

    /** Factors a group's matrices in order into scratch space, or returns null if none is certified. */
    public static @Nullable Band factorInOrder(BandSource source, LaneGroup group, Scratch scratch) {
        Memory memory = scratch.scalars(Slots.BAND, source.type, source.bandLength(group.width));
        Band band = new Band(memory, source.halfBandwidth, source.order, group.width);
        return factorInOrder(source, group, band).cardinality() < group.count() ? band : null;
    }

    /** Returns the matrices that are not certified. The group covers all rows again afterwards. */
    private static BitSet factorInOrder(BandSource source, LaneGroup group, Band band) {
        InOrder inOrder = InOrder.of(source, group.lanes);
        BitSet doubted = new BitSet();
        source.clear(group, band);
        int row = 0;
        while (row < band.order && doubted.cardinality() < group.count()) {
            boolean trial = row == 0 && source.pivoted && band.order > 4 * TRIAL_ROWS;
            int end = row + Math.min(trial ? TRIAL_ROWS : rowsPerPass(source, group.width), band.order - row);
            source.load(group, band, row, end);
            inOrder.factor(band, row, end);
            if (source.pivoted || end == band.order) {
                inOrder.addUncertified(band, source.pivoted, doubted);
            }
            row = end;
        }
        group.limitRows(0, Integer.MAX_VALUE);
        return doubted;
    }

    /** A matrix that the probe suspects goes on in its lane if the referee finds it regular. */
    private void factorExchanging(GroupFactors<T> factors, Band matrices, BitSet doubted, @Nullable Recycler stored) {
        long length = ExchangedFactors.length(matrices.halfBandwidth, source.order, group.width);
        ExchangedFactors exchanged = new ExchangedFactors(matrices, memory(Slots.LARGE, length, stored));
        BitSet suspected = new BitSet();
        exchanging(exchanged).factor(exchanged, suspected);
        suspected.and(doubted);
        for (int k = suspected.nextSetBit(0); k >= 0; k = suspected.nextSetBit(k + 1)) {
            doubted.set(k, ruling(factors, k).code() == Codes.OK);
        }
        factors.exchanged = doubted.isEmpty() ? null : exchanged;
        factors.notExchanged.set(0, group.width);
        factors.notExchanged.andNot(doubted);
    }

    /** Solves for every column of the group's members. */
    public void solveColumns(GroupFactors<T> factors, Operand<T> x) {
        for (int column = 0; column < x.layout().columns(); column++) {
            solve(factors, x, new Lines.Members(x, column));
        }
    }

    /** Solves for the group's lines of x, given factors of the group's width or of one matrix. */
    public void solve(GroupFactors<T> factors, Operand<T> x, Lines.OfOperand lines) {
        BitSet doubted = new BitSet();
        Band band = factors.inOrder;
        if (band == null) {
            doubted.set(0, group.count());
        } else {
            Sides sides = sides(1);
            for (int row = 0; row < band.order; row += rowsPerPass) {
                int end = row + Math.min(rowsPerPass, band.order - row);
                load(source, lines, sides, row, end);
                inOrder.forward(band, sides, row, end);
            }
            inOrder.addDoubted(band, sides, 0, group.width, source.pivoted, doubted);
            substituteBack(band, sides, x, lines, doubted);
        }
        ExchangedFactors exchanged = factors.exchanged;
        if (exchanged != null) {
            Sides sides = sides(ExchangedFactors.SIDE_PLANES);
            BitSet spared = (BitSet) factors.notExchanged.clone();
            BandSource pivoting = source.forExchanges();
            load(pivoting, lines, sides, 0, source.order);
            store(pivoting, lines, exchanging(exchanged).solve(exchanged, sides, spared), 0, source.order, spared);
            doubted.and(spared);
        }
        for (int k = doubted.nextSetBit(0); k >= 0 && k < group.count(); k = doubted.nextSetBit(k + 1)) {
            refer(factors, factors.width == 1 ? 0 : k, x, lines, group.first() + k);
        }
    }

    /** Turns y into x, and stores the lines that are not doubted. */
    private void substituteBack(Band band, Sides y, Operand<T> x, Lines.OfOperand lines, BitSet doubted) {
        for (int end = band.order; end > 0; end -= rowsPerPass) {
            int row = Math.max(end - rowsPerPass, 0);
            inOrder.backward(band, y, row, end);
            store(source, lines, y, row, end, doubted);
        }
        refuseOverflowed(y, x, lines, doubted);
    }

    /** Fails the lines that were vouched for, but whose solution, as its first row shows, is beyond the type's range. */
    public void refuseOverflowed(Sides solutions, Operand<T> x, Lines.OfOperand lines, BitSet doubted) {
        BitSet overflowed = new BitSet();
        inOrder.addNotFinite(solutions, 0, group.width, overflowed);
        overflowed.andNot(doubted);
        for (int k = overflowed.nextSetBit(0); k >= 0 && k < group.count(); k = overflowed.nextSetBit(k + 1)) {
            settle(new Refusal<>(Codes.NOT_FINITE), x, lines, group.first() + k);
        }
    }

    /** Leaves a line to the ruling on one of the factored matrices. */
    public void refer(GroupFactors<T> factors, int matrix, Operand<T> x, Lines.OfOperand lines, int line) {
        settle(ruling(factors, matrix), x, lines, line);
    }

    private Referee.Ruling<T> ruling(GroupFactors<T> factors, int matrix) {
        return factors.rulings.computeIfAbsent(
                matrix, k -> source.pivoted ? referee.examine(factors.first + k) : new Refusal<>(Codes.NOT_FINITE));
    }

    private void settle(Referee.Ruling<T> ruling, Operand<T> x, Lines.OfOperand lines, int line) {
        int member = lines.member(line);
        outcomes.report(member, ruling.solve(x, member, lines.column(line)));
    }

    /** Unused lanes are cleared with the first rows. */
    private void load(BandSource ordering, Lines lines, Sides sides, int fromRow, int toRow) {
        if (fromRow == 0 && group.count() < group.width) {
            group.fill(sides.memory(), sides.start(), 0, source.order, 0);
        }
        group.limitRows(fromRow, toRow);
        for (int i = 0; i < ordering.sides.size(); i++) {
            group.load(lines, ordering.sides.get(i), sides.memory(), sides.start());
        }
    }

    private void store(BandSource ordering, Lines lines, Sides sides, int fromRow, int toRow, BitSet spared) {
        group.limitRows(fromRow, toRow);
        for (int i = 0; i < ordering.sides.size(); i++) {
            group.storeExcept(spared, lines, ordering.sides.get(i), sides.memory(), sides.start());
        }
    }

    private Exchanging exchanging(ExchangedFactors factors) {
        return Exchanging.of(factors.matrices().halfBandwidth, group.lanes, source.type);
    }

    private Sides sides(int planes) {
        return Sides.in(scratch, source.type, planes, source.order, group.width);
    }

    private Band band(BandSource ordering, int slot, @Nullable Recycler stored) {
        long length = ordering.bandLength(group.width);
        return new Band(memory(slot, length, stored), ordering.halfBandwidth, source.order, group.width);
    }

    private Memory memory(int slot, long length, @Nullable Recycler stored) {
        return stored != null ? stored.scalars(source.type, length) : scratch.scalars(slot, source.type, length);
    }
}
