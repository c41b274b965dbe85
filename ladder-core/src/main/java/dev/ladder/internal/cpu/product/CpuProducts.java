package dev.ladder.internal.cpu.product;

import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.ProductKernels;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.runtime.Tiers;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts y into tiles that stay in the cache while their sums grow, and deals those to the threads and the tiers. */
public final class CpuProducts implements ProductKernels {
    private static final int TILE_ENTRIES = 1 << 11;
    private static final int MOST_LINES_ACROSS = 1 << 9;
    private static final int PRODUCTS_PER_PIECE = 1 << 17;

    private static final Memory DOUBLE_ZERO = Memory.of(new double[2]);
    private static final Memory FLOAT_ZERO = Memory.of(new float[2]);
    private static final Tiers TIERS = new Tiers();

    private final Cpu cpu;

    /** Some rows of some members, in one column. */
    private record Window(int column, int first, int end, int fromRow, int toRow) {}

    @FunctionalInterface
    private interface WindowWork {
        void run(Walker walker, Window window);
    }

    public CpuProducts(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> void multiply(List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> y) {
        List<Operand<T>> operands = new ArrayList<>(List.of(x, y, addend == null ? x : addend));
        for (Strand<T> strand : strands) {
            operands.add(strand.entries());
        }
        Lines lines = new Lines.Members(y, 0);
        boolean across = lines.run(0) > 1 && Math.abs(lines.lineStep()) < Math.abs(lines.rowStep());
        int rows = across ? TILE_ENTRIES / Math.min(lines.run(0), MOST_LINES_ACROSS) : TILE_ENTRIES;
        deal(operands, y, rows, strands.size(), (walker, window) -> {
            int first = window.first;
            while (first < window.end) {
                int count = window.end - first;
                for (Operand<T> operand : operands) {
                    count = operand.count() == 1 ? count : Math.min(count, new Lines.Members(operand, 0).run(first));
                }
                Window run = new Window(window.column, first, first + count, window.fromRow, window.toRow);
                multiplyRun(walker, run, across, strands, x, addend, y);
                first += count;
            }
        });
    }

    @Override
    public <T> void scaleRows(List<Strand<T>> strands, int below, Operand<T> scaled) {
        ScaledProducts.scaleRows(strands, below, scaled);
    }

    @Override
    public <T> void multiplyScaled(
            List<Strand<T>> strands, Operand<T> x, @Nullable Operand<T> addend, Operand<T> exponents, Operand<T> y) {
        ScaledProducts.multiply(strands, x, addend, exponents, y);
    }

    /** Takes members that are evenly spaced in every operand. The inner loop goes {@code across} them, or along each. */
    private static <T> void multiplyRun(
            Walker walker,
            Window run,
            boolean across,
            List<Strand<T>> strands,
            Operand<T> x,
            @Nullable Operand<T> addend,
            Operand<T> y) {
        int count = run.end - run.first;
        int rows = run.toRow - run.fromRow;
        walker.copy(
                addend == null ? zeros(y) : walk(addend, run.first, run.fromRow, run.column, across),
                walk(y, run.first, run.fromRow, run.column, across),
                across ? count : rows,
                across ? rows : count);
        for (Strand<T> strand : strands) {
            int from = Math.max(run.fromRow, strand.row());
            int length = Math.min(run.toRow, strand.row() + strand.length()) - from;
            if (length > 0) {
                walker.addProducts(
                        walk(strand.entries(), run.first, from - strand.row(), 0, across),
                        strand.conjugate(),
                        walk(x, run.first, from - strand.row() + strand.column(), run.column, across),
                        walk(y, run.first, from, run.column, across),
                        across ? count : length,
                        across ? length : count);
            }
        }
    }

    @Override
    public <T> void multiply(BlockSystem<T> system, Operand<T> x, Operand<T> y) {
        int size = system.blockSize();
        List<Operand<T>> operands = List.of(system.lower(), system.diagonal(), system.upper(), x, y);
        deal(operands, y, size * Math.max(1, TILE_ENTRIES / size / size), 3L * size, (walker, window) -> {
            for (int member = window.first; member < window.end; member++) {
                Walk sums = walk(y, member, window.fromRow, window.column, false);
                walker.copy(zeros(y), sums, window.toRow - window.fromRow, 1);
                for (int row = window.fromRow; row < window.toRow; row += size) {
                    for (int offset = row == 0 ? 0 : -1; offset < (row + size < system.order() ? 2 : 1); offset++) {
                        Operand<T> blocks = operands.get(offset + 1);
                        Walk block = walk(blocks, member, 0, offset < 0 ? row - size : row, false);
                        Walk unknowns = walk(x, member, row + offset * size, window.column, false);
                        long step = blocks.layout().leadingDimension();
                        walker.addProducts(
                                new Walk(block.memory(), block.start(), block.inner(), step),
                                false,
                                new Walk(unknowns.memory(), unknowns.start(), 0, unknowns.inner()),
                                new Walk(
                                        sums.memory(),
                                        sums.skip(row - window.fromRow).start(),
                                        sums.inner(),
                                        0),
                                size,
                                size);
                    }
                }
            }
        });
    }

    private <T> void deal(List<Operand<T>> operands, Operand<T> y, int mostRows, long productsPerRow, WindowWork work) {
        int order = y.layout().rows();
        int rows = Math.min(order, mostRows);
        int members = Math.clamp(TILE_ENTRIES / rows, 1, y.count());
        int down = Math.ceilDiv(order, rows);
        int along = Math.ceilDiv(y.count(), members);
        int tiles = Math.toIntExact((long) down * along * y.layout().columns());
        long products = (productsPerRow + 1) * rows * members;
        int tilesPerPiece = (int) Math.max(1, PRODUCTS_PER_PIECE / products);
        boolean allPlain = true;
        boolean shareable = true;
        for (Operand<T> operand : operands) {
            allPlain &= Operands.isPlain(operand);
            shareable &= Operands.isShareable(operand);
        }
        boolean plain = allPlain;
        Tiers.Work tier = (from, to, vectors) -> {
            Walker walker = new Walker(y.type(), vectors ? cpu.lanes(y.type()) : 1, plain);
            for (int tile = from; tile < to; tile++) {
                int first = tile / down % along * members;
                int row = tile % down * rows;
                int end = first + Math.min(members, y.count() - first);
                work.run(walker, new Window(tile / down / along, first, end, row, row + Math.min(rows, order - row)));
            }
        };
        cpu.run("multiply", Math.ceilDiv(tiles, tilesPerPiece), shareable, (piece, _) -> {
            int from = piece * tilesPerPiece;
            TIERS.run(
                    cpu,
                    y.type(),
                    plain,
                    from,
                    from + Math.min(tilesPerPiece, tiles - from),
                    1,
                    (double) products,
                    tier);
        });
    }

    /** Starts at an entry of a member, or of the only one, which then serves all. */
    private static Walk walk(Operand<?> operand, int member, int row, int column, boolean across) {
        Layout layout = operand.layout();
        int own = operand.count() == 1 ? 0 : member;
        long start = operand.offset(own) + row * layout.increment() + column * layout.leadingDimension();
        long lineStep = new Lines.Members(operand, 0).lineStep();
        Memory memory = Operands.memory(operand, own);
        return across
                ? new Walk(memory, start, lineStep, layout.increment())
                : new Walk(memory, start, layout.increment(), lineStep);
    }

    private static Walk zeros(Operand<?> like) {
        return new Walk(like.type().isSinglePrecision() ? FLOAT_ZERO : DOUBLE_ZERO, 0, 0, 0);
    }
}
