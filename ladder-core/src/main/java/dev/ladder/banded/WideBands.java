package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.Leftovers;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.PivotMode;
import dev.ladder.internal.front.Statuses;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.band.HostBand;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Bands of any width in a back end's memory, and how they are eliminated. */
record WideBands<T extends Scalar>(Backend owner, WideBand<T> bands, PivotMode mode) implements Matrices<T> {
    /** The host turns about so many entries into blocks at once, or the few members that fill its lanes. */
    private static final long ENTRIES_AT_ONCE = 1 << 19;

    static <T extends Scalar> WideBands<T> checked(Backend owner, int below, List<Operand<T>> diagonals) {
        if (below < 0 || below >= diagonals.size()) {
            throw new IllegalArgumentException("below is " + below + ", but the main diagonal must be among the "
                    + diagonals.size() + " diagonals");
        }
        Operand<T> main = diagonals.get(below);
        int count = OperandDiagonals.countOf(diagonals, below);
        List<Operand<T>> checked = new ArrayList<>();
        for (int k = 0; k < diagonals.size(); k++) {
            Operand<T> diagonal = diagonals.get(k);
            String name = "diagonal " + (k - below);
            Arguments.type(name, diagonal.type(), main.type());
            requireInside(name, diagonal.layout().rows(), main.layout().rows(), Math.abs(k - below));
            checked.add(OperandDiagonals.forEachMember(owner, name, diagonal, count));
        }
        return new WideBands<>(owner, new WideBand<>(List.copyOf(checked), below, false), PivotMode.PIVOTED);
    }

    /** A full-length diagonal is refused, because codes differ on which end of it to ignore. */
    static void requireInside(String name, int length, int order, int distance) {
        int inside = Math.max(order - distance, 0);
        if (length != inside) {
            throw new IllegalArgumentException(name + " has " + length + " entries, but must have the " + inside
                    + " that lie inside a matrix of order " + order
                    + (length == 1 && inside > 1
                            ? "; a constant diagonal is Operand.constant(type, " + inside
                                    + ", value), for of(context, ...)"
                            : "; leave out any padding"));
        }
    }

    WideBands<T> with(PivotMode other) {
        return new WideBands<>(owner, bands, other);
    }

    WideBands<T> with(WideBand<T> others) {
        return new WideBands<>(owner, others, mode);
    }

    @Override
    public Backend backend() {
        owner.requireOpen();
        return owner;
    }

    @Override
    public ElementType<T> type() {
        return bands.type();
    }

    @Override
    public int order() {
        return bands.order();
    }

    @Override
    public int count() {
        return bands.count();
    }

    @Override
    public Layout vectorsLayout() {
        return Layout.strided(order(), count());
    }

    @Override
    public List<Operand<T>> operands() {
        return bands.diagonals();
    }

    @Override
    public String name(int operand) {
        return "diagonal " + (operand - bands.main());
    }

    @Override
    public Matrices<T> over(Backend backend, List<Operand<T>> operands) {
        return new WideBands<>(backend, new WideBand<>(operands, bands.main(), bands.mirrored()), mode);
    }

    @Override
    public Matrices<T> transposed(Copies copies) {
        return with(bands.transposed());
    }

    @Override
    public HostBand read(int member) {
        return HostBand.of(bands, member);
    }

    @Override
    public void multiply(Backend backend, Operand<T> x, Operand<T> y) {
        backend.products().multiply(Strands.of(this), x, null, y);
    }

    @Override
    public void solve(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        BitSet solved = backend.solveInOrder(bands, x);
        if (codes.isOnDevice() || (count() == 1 && solved.isEmpty())) {
            try (Recycler memory = new Recycler()) {
                BandsAsBlocks<T> blocks = new BandsAsBlocks<>(backend, bands, count(), mode, memory);
                blocks.fill();
                blocks.solveOnce(x, codes);
            }
            return;
        }
        Statuses.clear(codes);
        long entries = 3L * order() * (bands.halfBandwidth() + x.layout().columns());
        BitSet left = (BitSet) solved.clone();
        left.flip(0, count());
        Recycler memory = new Recycler();
        for (int[] members : Leftovers.inParts(left, Leftovers.atOnce(entries, ENTRIES_AT_ONCE))) {
            memory.recycle();
            new BandsAsBlocks<>(backend, bands, members.length, mode, memory).solveOnce(members, x, (Memory) codes);
        }
    }

    @Override
    public KernelFactors<T> factor(Backend backend, Buffer<Int32> codes, Recycler memory) {
        BandsAsBlocks<T> blocks = new BandsAsBlocks<>(backend, bands, count(), mode, memory);
        blocks.fill();
        blocks.factor(codes);
        return blocks;
    }
}
