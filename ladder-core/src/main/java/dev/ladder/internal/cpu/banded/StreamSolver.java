package dev.ladder.internal.cpu.banded;

/** Solves a strip by {@link StreamKernel} for as long as it can, and hands the rest to a {@link StripSolver}. */
final class StreamSolver {
    private static final Stretch FIRST_ROW = Stretch.of(0, 0, 1);

    /** Rows this far apart are touched ahead, a few at a time. */
    private static final int SCATTERED_BYTES = 1 << 14;

    private static final int TOUCHED_ROWS = 8;

    private final Banding banding;
    private final StripSolver general;
    private final Strip strip;

    /** Keeps the JIT compiler from dropping the loads of {@link StreamKernel#touch}. */
    double touched;

    StreamSolver(Banding banding, StripSolver general) {
        this.banding = banding;
        this.general = general;
        this.strip = general.strip;
    }

    /** Returns whether the strip's systems are tridiagonal, and lie side by side in whole packs. */
    boolean suits(Lines x) {
        boolean suits = banding.half == 1 && strip.count() % strip.lanes() == 0 && strip.isAdjacent(x);
        for (int i = 0; suits && i < banding.sources.size(); i++) {
            suits = strip.isAdjacent(banding.sources.get(i).diagonal());
        }
        return suits;
    }

    /** Factors and solves, leaving no usable factors. */
    void solve(Band band, Lines x, Sides sides) {
        StreamKernel.Streams streams =
                new StreamKernel.Streams(diagonal(-1), diagonal(0), diagonal(1), rows(x, 0), strip.count());
        StreamKernel kernel = StreamKernel.VARIANTS.withLanes(strip.lanes(), banding.type, streams.isPlain());
        strip.load(banding.sources.get(1).diagonal(), FIRST_ROW, band.memory, band.diagonal(0));
        boolean scattered = Math.abs(x.rowStep()) * banding.type.bytes() >= SCATTERED_BYTES;
        for (int row = 1; row < band.order; row++) {
            if (scattered && row % TOUCHED_ROWS == 1) {
                touch(kernel, streams, row, row + Math.min(TOUCHED_ROWS, band.order - row));
            }
            if (!kernel.forward(streams, band, row)) {
                general.factor(band);
                general.solveFromFirstExchange(band, x, sides);
                return;
            }
        }
        boolean sound = true;
        for (int row = band.order - 1; row >= 0; row--) {
            sound &= kernel.backward(streams, band, row);
        }
        if (!sound) {
            strip.load(x, banding.sides.getFirst(), sides.memory(), sides.start());
            general.diagnose(band, x, sides);
        }
    }

    private void touch(StreamKernel kernel, StreamKernel.Streams streams, int fromRow, int toRow) {
        touched = kernel.touch(streams.lower(), streams.count(), fromRow, toRow)
                + kernel.touch(streams.diagonal(), streams.count(), fromRow, toRow)
                + kernel.touch(streams.upper(), streams.count(), fromRow - 1, toRow - 1)
                + kernel.touch(streams.x(), streams.count(), fromRow, toRow);
    }

    private StreamKernel.Rows diagonal(int offset) {
        Banding.Source source = banding.sources.get(offset + 1);
        return rows(source.diagonal(), source.shift());
    }

    private StreamKernel.Rows rows(Lines lines, int shift) {
        long start = lines.start(strip.first()) + shift * lines.rowStep();
        return new StreamKernel.Rows(lines.memory(strip.first()), start, lines.rowStep());
    }
}
