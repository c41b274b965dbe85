package dev.ladder.internal.cpu.wide;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.cpu.transfer.Stretch;
import dev.ladder.internal.memory.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Copies the diagonals of a group of bands into {@link BandPlanes}. Vectors transpose only adjacent entries. So where the
 * diagonals are the rows of one column-major array, as in LAPACK, a few of its columns are transposed whole, and their
 * packs are then dealt to the planes.
 */
final class BandLoader {
    /** So many bytes are staged at once, which stay in the first-level cache. */
    private static final int STAGED_BYTES = 1 << 14;

    private static final int LEAST_STAGED_COLUMNS = 8;

    private final BandPlanes planes;
    private final LaneGroup group;
    private final WideBandKernel kernel;
    private final Scratch scratch;
    private final Operand<?>[] diagonals;
    private final Lines[] lines;
    private final Stretch[] stretches;

    /** Null unless the diagonals lie in one array. */
    private final @Nullable Storage storage;

    /** The columns of the storage that the group has loaded. */
    private int loaded;

    /**
     * @param entries starts at the first entry of any diagonal, whose offset is {@code origin}
     * @param length the distance from there to past the last
     * @param lead how many columns later a diagonal may start
     */
    private record Storage(Lines entries, long origin, int length, int rows, int lead, int chunk, Memory staged) {}

    BandLoader(WideBand<?> bands, BandPlanes planes, LaneGroup group, WideBandKernel kernel, Scratch scratch) {
        this.planes = planes;
        this.group = group;
        this.kernel = kernel;
        this.scratch = scratch;
        this.diagonals = new Operand<?>[planes.below + 1 + (bands.mirrored() ? 0 : planes.above)];
        this.lines = new Lines[diagonals.length];
        this.stretches = new Stretch[diagonals.length];
        for (int k = 0; k < diagonals.length; k++) {
            int distance = Math.abs(k - planes.below);
            diagonals[k] = bands.diagonal(k - planes.below);
            lines[k] = new Lines.Members(diagonals[k], 0);
            stretches[k] = new Stretch(0, 1, distance, step(k), planes.order - distance);
        }
        this.storage = findStorage();
    }

    private @Nullable Storage findStorage() {
        Operand<?> first = diagonals[0];
        long rows = first.layout().increment();
        if (rows < 2 || rows > 3L * diagonals.length) {
            return null;
        }
        long latest = 0;
        long end = 0;
        for (Operand<?> diagonal : diagonals) {
            Layout layout = diagonal.layout();
            if (layout.increment() != rows || !hasMembersOf(diagonal, first)) {
                return null;
            }
            first = layout.offset() < first.layout().offset() ? diagonal : first;
            latest = Math.max(latest, layout.offset());
            end = Math.max(end, layout.offset() + (layout.rows() - 1) * rows + 1);
        }
        long origin = first.layout().offset();
        long lead = (latest - origin) / rows;
        if (lead > diagonals.length || end - origin > Integer.MAX_VALUE / 2) {
            return null;
        }
        long fitting = STAGED_BYTES / (rows * group.lanes * first.type().bytes());
        int chunk = (int) Math.max(fitting & -LEAST_STAGED_COLUMNS, LEAST_STAGED_COLUMNS);
        Memory staged = scratch.scalars(1, first.type(), chunk * rows * group.lanes);
        return new Storage(adjacent(first), origin, (int) (end - origin), (int) rows, (int) lead, chunk, staged);
    }

    private static boolean hasMembersOf(Operand<?> one, Operand<?> other) {
        Layout layout = one.layout();
        boolean same = layout.batchAxes() == other.layout().batchAxes()
                && one.buffers().equals(other.buffers());
        for (int axis = 0; same && axis < layout.batchAxes(); axis++) {
            same = layout.batchExtent(axis) == other.layout().batchExtent(axis)
                    && layout.batchStride(axis) == other.layout().batchStride(axis);
        }
        return same;
    }

    private static <T> Lines adjacent(Operand<T> diagonal) {
        Layout layout = diagonal.layout().withIncrement(1);
        return new Lines.Members(
                diagonal.buffers().size() == 1
                        ? diagonal.buffer(0).as(layout)
                        : Operand.of(diagonal.type(), diagonal.buffers(), layout),
                0);
    }

    private int step(int diagonal) {
        return diagonal <= planes.below ? planes.columnStep : planes.rowStep;
    }

    private int plane(int diagonal) {
        return diagonal <= planes.below ? planes.columns : planes.rows;
    }

    /** Loads some columns and rows of the group's matrices, after those before them, and perhaps later ones too. */
    void load(int from, int to) {
        if (storage == null) {
            for (int k = 0; k < diagonals.length; k++) {
                if (group.lanes == 1 && diagonals[k].layout().increment() == 1) {
                    loadRun(k, from, Math.min(to, stretches[k].length()) - from);
                } else {
                    group.limitRows(from * step(k), to * step(k));
                    group.load(lines[k], stretches[k], planes.memory, plane(k) * group.lanes);
                }
            }
            return;
        }
        loaded = from == 0 ? 0 : loaded;
        for (; loaded < to + storage.lead && loaded * storage.rows < storage.length; loaded += storage.chunk) {
            loadChunk(storage);
        }
    }

    /** A bulk copy fetches all of a run at once, where a loop over its entries would wait for each cache line. */
    private void loadRun(int k, int entry, int count) {
        if (count > 0) {
            Operand<?> diagonal = diagonals[k];
            long bytes = diagonal.type().bytes();
            Memory staged = scratch.scalars(1, diagonal.type(), count);
            long start = diagonal.offset(group.first()) + entry;
            Memory.copy(Operands.memory(diagonal, group.first()), start * bytes, staged, 0, count * bytes);
            kernel.copy(staged, 0, 1, planes.memory, plane(k) + stretches[k].row() + entry * step(k), step(k), count);
        }
    }

    private void loadChunk(Storage from) {
        int start = loaded * from.rows;
        group.limitRows(0, Integer.MAX_VALUE);
        group.load(
                from.entries,
                Stretch.of(start, 0, Math.min(from.chunk * from.rows, from.length - start)),
                from.staged,
                0);
        for (int k = 0; k < diagonals.length; k++) {
            int offset = (int) (diagonals[k].layout().offset() - from.origin);
            int next = loaded - offset / from.rows;
            int entry = Math.max(next, 0);
            int count = Math.min(next + from.chunk, stretches[k].length()) - entry;
            int place = plane(k) + stretches[k].row() + entry * step(k);
            if (count > 0) {
                kernel.copy(
                        from.staged,
                        offset + entry * from.rows - start,
                        from.rows,
                        planes.memory,
                        place,
                        step(k),
                        count);
            }
        }
    }
}
