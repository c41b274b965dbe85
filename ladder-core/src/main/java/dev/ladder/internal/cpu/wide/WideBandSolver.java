package dev.ladder.internal.cpu.wide;

import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.block.check.Probes;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import java.util.BitSet;

/**
 * One thread's way with a group of bands, on one tier. It eliminates without exchanges, and vouches for a member if
 * its rows are dominant by a margin, or it is Hermitian with positive pivots and
 * solves the {@link Probes}; and underflow cannot have harmed its solutions.
 */
final class WideBandSolver implements Tiers.Work {
    /** So many rows are copied and eliminated in turn: few enough for the cache, and enough to fetch ahead. */
    private static final int WINDOW = 128;

    /** From this half-bandwidth on, vectors pay within one system. */
    private static final int LEAST_ALONG = 6;

    private static final Tiers GENERAL_ALONG = new Tiers();
    private static final Tiers MIRRORED_ALONG = new Tiers();

    private final Cpu cpu;
    private final boolean along;
    private final WideBand<?> bands;
    private final Operand<?> x;
    private final BandPlanes planes;
    private final WideBandKernel kernel;
    private final WideSubstitution substitution;
    private final TrustKernel trust;
    private final LaneGroup group;
    private final BandLoader loader;

    /** Whether a complex upper triangle is loaded, so that the planes hold the conjugate matrix. */
    private final boolean conjugated;

    /** Sets of members of the current group. */
    private long dominant;

    private long definite;

    /** Members that are {@code alone} never share vectors, so each may use them along its columns. */
    WideBandSolver(Cpu cpu, WideBand<?> bands, Operand<?> x, int lanes, boolean alone, Scratch scratch) {
        this.cpu = cpu;
        this.along = alone && cpu.lanes(bands.type()) > 1 && bands.halfBandwidth() >= LEAST_ALONG;
        int zeros = Math.max(BandPlanes.RUN - 1, along ? cpu.lanes(bands.type()) : 0);
        this.bands = bands;
        this.x = x;
        this.planes = new BandPlanes(bands, x.layout().columns(), lanes, zeros, scratch);
        this.kernel = WideBandKernel.VARIANTS.withLanes(lanes, bands.type(), true);
        this.substitution = WideSubstitution.VARIANTS.withLanes(lanes, bands.type(), true);
        this.trust = TrustKernel.VARIANTS.withLanes(lanes, bands.type(), true);
        this.group = new LaneGroup(bands.type(), lanes, lanes);
        this.loader = new BandLoader(bands, planes, group, kernel, scratch);
        this.conjugated = bands.type().isComplex() && bands.mirrored() && bands.main() == 0;
    }

    /** Solves for the members from {@code first} on that fill the lanes, and returns a bit for each that it could. */
    long solve(int first, int end) {
        group.moveTo(first, end);
        long sound = factor();
        if (sound == 0) {
            return 0;
        }
        ElementType<?> type = bands.type();
        int columns = x.layout().columns();
        int probes = (sound & ~dominant) == 0 ? 0 : Probes.count(type);
        Stretch whole = Stretch.of(0, 0, planes.order);
        group.moveTo(first, end);
        for (int j = 0; j < columns; j++) {
            group.load(new Lines.Members(x, j), whole, planes.memory, planes.side(j) * group.lanes);
            if (conjugated) {
                substitution.conjugate(planes, planes.side(j));
            }
        }
        for (int seed = 0; seed < probes; seed++) {
            trust.randomise(
                    planes.memory, planes.side(columns + seed), planes.order, planes.rows, planes.rowStep, seed);
        }
        substitution.substitute(planes, columns + probes);
        for (int j = columns; j < columns + probes; j++) {
            sound &= dominant
                    | trust.isRegular(
                            planes.memory,
                            planes.side(j),
                            planes.order,
                            planes.rows,
                            planes.rowStep,
                            planes.below,
                            type);
        }
        for (int j = 0; j < columns; j++) {
            sound &= trust.isUnharmed(planes.memory, planes.side(j), planes.order);
        }
        BitSet spared = BitSet.valueOf(new long[] {~sound});
        for (int j = 0; j < columns; j++) {
            if (conjugated) {
                substitution.conjugate(planes, planes.side(j));
            }
            group.storeExcept(spared, new Lines.Members(x, j), whole, planes.memory, planes.side(j) * group.lanes);
        }
        return sound;
    }

    /** Returns the members that are dominant or definite. */
    private long factor() {
        int order = planes.order;
        boolean hermitian = bands.mirrored();
        double share = 1 - (1024 + 4.0 * bands.halfBandwidth()) * bands.type().epsilon();
        long hopeful = (1L << group.count()) - 1;
        dominant = hopeful;
        definite = hermitian ? hopeful : 0;
        trust.start(planes.memory);
        int factored = 0;
        for (int from = 0; from < order && hopeful != 0; from += WINDOW) {
            int to = Math.min(from + WINDOW, order);
            loader.load(from, to);
            kernel.prepare(planes, from, to, hermitian);
            long real = trust.survey(planes.memory, planes.rows + from * planes.rowStep, planes.rowStep, to - from);
            hopeful &= hermitian ? real : -1;
            dominant &= dominant == 0 ? 0 : kernel.isDominant(planes, from, to, hermitian, share);
            // The rows to come are weighed with the entries that the last columns have now.
            int ready = to == order ? order : Math.max(to - planes.below, factored);
            if (along) {
                double work = (planes.below + 1.0) * (planes.above + 1.0);
                (hermitian ? MIRRORED_ALONG : GENERAL_ALONG)
                        .run(cpu, bands.type(), true, factored, ready, WINDOW, work, this);
            } else {
                run(factored, ready, false);
            }
            factored = ready;
            hopeful &= dominant | definite;
        }
        return hopeful;
    }

    /** Factors some columns and rows, with or without vectors along them. */
    @Override
    public void run(int from, int to, boolean vectors) {
        if (vectors) {
            WideBandKernel vector = WideBandKernel.VARIANTS.withLanes(cpu.lanes(bands.type()), bands.type(), true);
            definite &= vector.factorAlong(planes, from, to, bands.mirrored()) ? 1 : 0;
        } else if (bands.mirrored()) {
            definite &= kernel.factorHermitian(planes, from, to);
        } else {
            kernel.factor(planes, from, to);
        }
    }
}
