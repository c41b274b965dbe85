package dev.ladder.internal.cpu.wide;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.block.check.Probes;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import java.util.BitSet;

/**
 * One thread's way with a group of bands, on one tier. It eliminates without exchanges, and vouches for a member on the
 * terms of {@code BlockCertificate}: its rows are dominant by a margin, or it is Hermitian with positive pivots and
 * solves the {@link Probes}; and underflow cannot have harmed its solutions.
 */
final class WideBandSolver {
    /** So many entries are copied and eliminated in turn, while they are in cache. */
    private static final int WINDOW_ENTRIES = 1 << 12;

    private static final int LEAST_WINDOW = 32;

    private final WideBand<?> bands;
    private final Operand<?> x;
    private final BandPlanes planes;
    private final WideBandKernel kernel;
    private final LaneGroup group;
    private final Lines[] diagonals;
    private final Stretch[] stretches;
    private final int window;

    /** Whether a complex upper triangle is loaded, so that the planes hold the conjugate matrix. */
    private final boolean conjugated;

    WideBandSolver(WideBand<?> bands, Operand<?> x, int lanes, Scratch scratch) {
        this.bands = bands;
        this.x = x;
        this.planes = new BandPlanes(bands, x.layout().columns(), lanes, scratch);
        this.kernel = WideBandKernel.VARIANTS.withLanes(lanes, bands.type(), true);
        this.group = new LaneGroup(bands.type(), lanes, lanes);
        this.diagonals = new Lines[planes.below + 1 + (bands.mirrored() ? 0 : planes.above)];
        this.stretches = new Stretch[diagonals.length];
        for (int k = 0; k < diagonals.length; k++) {
            int distance = Math.abs(k - planes.below);
            diagonals[k] = new Lines.Members(bands.diagonal(k - planes.below), 0);
            stretches[k] = new Stretch(0, 1, distance, step(k), planes.order - distance);
        }
        this.window = Math.max(
                LEAST_WINDOW, Integer.highestOneBit(WINDOW_ENTRIES / lanes / (planes.columnStep + planes.rowStep)));
        this.conjugated = bands.type().isComplex() && bands.mirrored() && bands.main() == 0;
    }

    private int step(int diagonal) {
        return diagonal <= planes.below ? planes.columnStep : planes.rowStep;
    }

    /** Solves for the members from {@code first} on that fill the lanes, and returns a bit for each that it could. */
    long solve(int first, int end) {
        group.moveTo(first, end);
        long sound = factor();
        int columns = x.layout().columns();
        Stretch whole = Stretch.of(0, 0, planes.order);
        group.moveTo(first, end);
        for (int j = 0; j < columns && sound != 0; j++) {
            int side = planes.sides + j * planes.order;
            group.load(new Lines.Members(x, j), whole, planes.memory, side * group.lanes);
            if (conjugated) {
                kernel.conjugate(planes, side);
            }
            kernel.substitute(planes, side);
            if (conjugated) {
                kernel.conjugate(planes, side);
            }
            sound &= kernel.isUnharmed(planes, side);
        }
        BitSet spared = BitSet.valueOf(new long[] {~sound});
        for (int j = 0; j < columns && sound != 0; j++) {
            int side = planes.sides + j * planes.order;
            group.storeExcept(spared, new Lines.Members(x, j), whole, planes.memory, side * group.lanes);
        }
        return sound;
    }

    /** Returns the members whose factors are stable and regular. */
    private long factor() {
        int order = planes.order;
        boolean hermitian = bands.mirrored();
        ElementType<?> type = bands.type();
        double share = 1 - (1024 + 4.0 * bands.halfBandwidth()) * type.epsilon();
        long hopeful = (1L << group.count()) - 1;
        long dominant = hopeful;
        long definite = hermitian ? hopeful : 0;
        kernel.start(planes);
        int factored = 0;
        for (int from = 0; from < order && hopeful != 0; from += window) {
            int to = Math.min(from + window, order);
            load(from, to);
            hopeful &= kernel.survey(planes, from, to, hermitian);
            dominant &= dominant == 0 ? 0 : kernel.isDominant(planes, from, to, hermitian, share);
            // The rows to come are weighed with the entries that the last columns have now.
            int ready = to == order ? order : Math.max(to - planes.below, factored);
            if (hermitian) {
                definite &= kernel.factorHermitian(planes, factored, ready);
            } else {
                kernel.factor(planes, factored, ready);
            }
            factored = ready;
            hopeful &= dominant | definite;
        }
        int probe = planes.sides + x.layout().columns() * order;
        double largest = Probes.limit(type, order) / (2 * (planes.below + 1) * type.epsilon());
        for (int seed = 0; seed < Probes.count(type) && (hopeful & ~dominant) != 0; seed++) {
            kernel.randomise(planes, probe, seed);
            kernel.substitute(planes, probe);
            hopeful &= dominant | kernel.isBounded(planes, probe, largest);
        }
        return hopeful;
    }

    private void load(int from, int to) {
        for (int k = 0; k < diagonals.length; k++) {
            group.limitRows(from * step(k), to * step(k));
            group.load(
                    diagonals[k],
                    stretches[k],
                    planes.memory,
                    (k <= planes.below ? planes.columns : planes.rows) * group.lanes);
        }
    }
}
