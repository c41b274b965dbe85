package dev.ladder.internal.cpu.banded;

import static dev.ladder.internal.cpu.banded.SharedKernel.PACKS;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;

/**
 * Solves with one real tridiagonal matrix for lines whose entries are adjacent, in groups of {@link SharedKernel#PACKS}
 * packs. It transposes a group during the back substitution of the one before, so the divisions hide the wait for memory.
 *
 * <p>Each pack has a plane of its own. In a wider one, a transposition would use only a part of each cache line.
 */
final class SharedPipeline {
    /** Shorter lines spend their time between the loops. */
    private static final int LEAST_ORDER = 128;

    private final ElementType<?> type;
    private final Band band;
    private final Lines x;
    private final int lanes;
    private final int plane;
    private final StripSolver pack;
    private final SharedKernel sweeps;
    private final Tile tile = new Tile();
    private Sides solving;
    private Sides loading;

    SharedPipeline(Cpu cpu, Banding banding, Outcomes outcomes, Band band, Lines x, Scratch scratch) {
        this.type = banding.type;
        this.band = band;
        this.x = x;
        this.lanes = cpu.lanes(type);
        this.plane = Ring.PLANE_ROWS * lanes;
        this.pack = new StripSolver(cpu, banding, lanes, outcomes);
        this.sweeps = SharedKernel.VARIANTS.withLanes(lanes, type, true);
        this.solving = new Sides(scratch.scalars(Slots.RING, type, 2L * PACKS * plane), 0, lanes);
        this.loading = solving.shifted(PACKS * plane);
    }

    static boolean suits(Cpu cpu, ElementType<?> type, Band band, Lines x, int lines) {
        return lines >= PACKS * cpu.lanes(type)
                && Pipeline.suits(cpu, type, band.order)
                && SharedKernel.suits(band)
                && band.order >= LEAST_ORDER
                && !type.isComplex()
                && x.rowStep() == 1;
    }

    /** Solves for whole groups of lines from {@code from} on, and returns the first line that it leaves. */
    int solve(int from, int to) {
        int group = PACKS * lanes;
        int first = from;
        int loadedRows = 0;
        for (; to - first >= group; first += group) {
            for (int k = 0; k < PACKS; k++) {
                pack.loadRows(x, moveToPack(first, k), loadedRows, band.order);
            }
            sweeps.forwardInPlanes(band, solving);
            int next = first + group;
            loadedRows = to - next >= group && x.run(next) >= group ? band.order & -lanes : 0;
            boolean sound = backward(next, loadedRows);
            for (int k = 0; k < PACKS; k++) {
                Sides sides = moveToPack(first, k);
                pack.storeRows(x, sides, 0, band.order);
                if (!sound) {
                    pack.diagnose(band, x, sides);
                }
            }
            Sides solved = solving;
            solving = loading;
            loading = solved;
        }
        return first;
    }

    private Sides moveToPack(int first, int k) {
        pack.strip.moveTo(first + k * lanes, first + PACKS * lanes);
        return solving.shifted(k * plane);
    }

    /** Substitutes back while it loads some rows of the group at {@code next}. Returns false if a side may have failed. */
    private boolean backward(int next, int rows) {
        int unsolved = band.order;
        boolean sound = true;
        for (int k = 0; k < PACKS && rows > 0; k++) {
            Memory memory = x.memory(next);
            tile.rows = rows;
            tile.start = x.start(next + k * lanes);
            tile.lineStep = x.lineStep();
            tile.place = loading.start() + k * plane;
            tile.placeStep = lanes;
            SharedKernel kernel = SharedKernel.VARIANTS.withLanes(lanes, type, memory.isPlain());
            sound &= kernel.backwardAndLoad(band, solving, unsolved, memory, tile);
            unsolved -= rows / PACKS;
        }
        return sweeps.backwardInPlanes(band, solving, unsolved) && sound;
    }
}
