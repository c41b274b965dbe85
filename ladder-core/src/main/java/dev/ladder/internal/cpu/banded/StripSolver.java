package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Cpu;

/** Factors and solves the systems under a {@link Strip}, a few rows at a time, so that these stay in the cache. */
final class StripSolver {
    private static final int BYTES_PER_PASS = 1 << 16;

    final Strip strip;

    private final Banding banding;
    private final Outcomes outcomes;
    private final EliminationKernel elimination;
    private final int rowsPerPass;

    StripSolver(Cpu cpu, Banding banding, int width, Outcomes outcomes) {
        this.strip = new Strip(cpu, banding.type, width);
        this.banding = banding;
        this.outcomes = outcomes;
        this.elimination = EliminationKernel.of(banding.half, strip.lanes(), banding.type);
        this.rowsPerPass = Math.max(4, BYTES_PER_PASS / (width * banding.type.bytes()));
    }

    /** Loads the strip's matrices into the band, and factors them. */
    void factor(Band band) {
        int order = band.order;
        clear(band);
        // The corners of a folded matrix are put right only once it is whole.
        int step = banding.periodic ? order : rowsPerPass;
        for (int row = 0; row < order; row += step) {
            int end = row + Math.min(step, order - row);
            strip.limitRows(row == 0 ? 0 : row + band.half, end + band.half);
            for (int i = 0; i < banding.sources.size(); i++) {
                Banding.Source source = banding.sources.get(i);
                strip.load(source.diagonal(), source.stretch(), band.memory, band.diagonal(source.offset()));
            }
            if (banding.periodic) {
                closeRing(band);
            }
            elimination.factor(band, row, end);
        }
    }

    /** Sets what no source covers: zeros outside the matrices, and identity matrices in unused lanes. */
    private void clear(Band band) {
        band.firstExchange = band.end();
        for (int offset = -band.half; offset <= band.half; offset++) {
            boolean whole = strip.count() < strip.width || (banding.periodic && offset % 2 != 0);
            int from = whole ? 0 : Math.max(band.order - Math.max(offset, 0), 0);
            strip.fill(band.memory, band.diagonal(offset), from, band.order + band.half, offset == 0 ? 1 : 0);
        }
    }

    /** Reflects the entries of a folded matrix that lie beyond its first or last column back into it. */
    private void closeRing(Band band) {
        int last = band.order - 1;
        for (int row = 0; row <= Math.min(1, last); row++) {
            moveEntry(band, row, -2, Math.min(1 - row, last) - row);
            moveEntry(band, last - row, 2, row - Math.min(1 - row, last));
        }
    }

    private void moveEntry(Band band, int row, int offset, int newOffset) {
        int from = band.diagonal(offset) + row * band.width;
        strip.planes.move(band.memory, from, from + band.width, (newOffset - offset) * band.plane);
    }

    /** Reports the matrices that failed to factor. */
    void inspect(Band band) {
        if (!strip.planes.allFiniteAndNonzero(band.memory, band.diagonal(0), band.diagonal(0) + band.end())) {
            for (int k = 0; k < strip.count(); k++) {
                outcomes.report(strip.first() + k, banding.unfold(strip.planes.pivotCode(band, k)));
            }
        }
    }

    /** Solves for the strip's lines of x, with a factored band of the strip's width or of one matrix. */
    void solve(Band band, Lines x, Sides sides) {
        for (int row = 0; row < band.order; row += rowsPerPass) {
            int end = row + Math.min(rowsPerPass, band.order - row);
            loadRows(x, sides, row == 0 ? 0 : row + band.half, end + band.half);
            if (sharesCoefficients(band)) {
                shared().forward(band, sides, row, end);
            } else {
                elimination.forward(band, sides, row, end);
            }
        }
        substituteBack(band, x, sides);
    }

    /** Solves for every column of the strip's members. */
    void solveColumns(Band band, Operand<?> x, Sides sides) {
        for (int column = 0; column < x.layout().columns(); column++) {
            solve(band, new Lines.Members(x, column), sides);
        }
    }

    /** Finishes a solve for lines that are already eliminated up to the band's first exchange. */
    void solveFromFirstExchange(Band band, Lines x, Sides sides) {
        loadRows(x, sides, 0, band.order);
        elimination.forwardExchanging(band, sides, band.firstExchange, band.end());
        substituteBack(band, x, sides);
    }

    /** Loads some rows of the strip's lines. Padding comes with the last, and unused lanes are cleared with the first. */
    void loadRows(Lines x, Sides sides, int fromRow, int toRow) {
        if (fromRow == 0 && strip.count() < strip.width) {
            strip.fill(sides.memory(), sides.start(), 0, banding.order, 0);
        }
        if (toRow >= banding.order) {
            strip.fill(sides.memory(), sides.start(), banding.order, banding.order + Sides.PADDING, 0);
        }
        strip.limitRows(fromRow, toRow);
        for (int i = 0; i < banding.sides.size(); i++) {
            strip.load(x, banding.sides.get(i), sides.memory(), sides.start());
        }
    }

    void storeRows(Lines x, Sides sides, int fromRow, int toRow) {
        strip.limitRows(fromRow, toRow);
        for (int i = 0; i < banding.sides.size(); i++) {
            strip.store(x, banding.sides.get(i), sides.memory(), sides.start());
        }
    }

    private boolean sharesCoefficients(Band band) {
        return SharedKernel.suits(band) && strip.width >= SharedKernel.PACKS * strip.lanes();
    }

    private SharedKernel shared() {
        return SharedKernel.VARIANTS.withLanes(strip.lanes(), banding.type, true);
    }

    private void substituteBack(Band band, Lines x, Sides sides) {
        boolean sound = true;
        for (int end = band.order; end > 0; end -= rowsPerPass) {
            int row = Math.max(end - rowsPerPass, 0);
            sound &= sharesCoefficients(band)
                    ? shared().backward(band, sides, row, end)
                    : elimination.backward(band, sides, row, end);
            storeRows(x, sides, row, end);
        }
        if (!sound) {
            diagnose(band, x, sides);
        }
    }

    /** Reports the systems that failed, from their pivots and solutions. */
    void diagnose(Band band, Lines x, Sides sides) {
        boolean shared = band.width == 1;
        int sharedCode =
                shared ? PlaneKernel.VARIANTS.scalar(banding.type, true).pivotCode(band, 0) : Codes.OK;
        for (int k = 0; k < strip.count(); k++) {
            int code = shared ? sharedCode : strip.planes.pivotCode(band, k);
            outcomes.report(
                    x.member(strip.first() + k),
                    code == Codes.OK ? strip.planes.solutionCode(band, sides, k) : banding.unfold(code));
        }
    }
}
