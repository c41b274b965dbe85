package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.band.Folding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A copy of periodic matrices in the order of {@link Folding}, where they are bands of twice the width, and its factors. */
final class FoldedBands<T extends Scalar> implements KernelFactors<T> {
    private final Backend backend;
    private final int order;
    private final Recycler memory;
    private final Copies copies;
    private final WideBands<T> folded;
    private @Nullable KernelFactors<T> factors;

    /** The copy is freed with the recycler. */
    FoldedBands(Backend backend, BandedMatrices<T> periodic, Recycler memory) {
        this.backend = backend;
        this.order = periodic.order();
        this.memory = memory;
        this.copies = new Copies(backend, memory);
        WideBand<T> bands = fold(periodic.operands());
        this.folded = new WideBands<>(backend, periodic.isTransposed() ? bands.transposed() : bands, periodic.mode());
    }

    private WideBand<T> fold(List<Operand<T>> given) {
        int main = Math.min(given.size() - 1, order - 1);
        Operand<T> lowest = given.getFirst();
        List<Operand<T>> diagonals = new ArrayList<>();
        for (int offset = -main; offset <= main; offset++) {
            diagonals.add(copies.zeros(lowest.type(), order - Math.abs(offset), 1, lowest.count()));
        }
        for (int k = 0; k < Math.min(given.size(), order); k++) {
            spread(k + order < given.size() ? sum(given, k) : given.get(k), k - given.size() / 2, diagonals);
        }
        return new WideBand<>(diagonals, main, false);
    }

    /** Adds up the diagonals that coincide with the k-th. No back end adds, so the host does, for at most four rows. */
    private Operand<T> sum(List<Operand<T>> given, int k) {
        Operand<T> sum = copies.oneAfterAnother(given.get(k));
        Operand<T> onHost = copies.onHost(sum);
        Memory total = (Memory) onHost.buffer(0);
        long reals = sum.buffer(0).length() * sum.type().parts();
        for (int next = k + order; next < given.size(); next += order) {
            Memory term = (Memory)
                    copies.onHost(copies.oneAfterAnother(given.get(next))).buffer(0);
            for (long at = 0; at < reals; at++) {
                total.setReal(at, total.real(at) + term.real(at));
            }
        }
        sum.buffer(0).copyFrom(onHost.buffer(0));
        return sum;
    }

    /** Copies the entries (i, i + offset), in runs that stay on one folded diagonal and in one half of the ring. */
    private void spread(Operand<T> source, int offset, List<Operand<T>> diagonals) {
        long step = source.layout().increment();
        int row = 0;
        while (row < order) {
            int place = Folding.place(row, order);
            int direction = place % 2 == 0 ? 2 : -2;
            int distance = distance(row, offset);
            int run = 1;
            while (row + run < order
                    && Folding.place(row + run, order) == place + run * direction
                    && distance(row + run, offset) == distance) {
                run++;
            }
            Operand<T> target = diagonals.get(diagonals.size() / 2 + distance);
            backend.copy(
                    Copies.view(source, row * step, run, step, 1, 0),
                    Copies.view(target, place + Math.min(distance, 0), run, direction, 1, 0),
                    false);
            row += run;
        }
    }

    /** Returns the folded diagonal of entry (row, row + offset). */
    private int distance(int row, int offset) {
        return Folding.place(Math.floorMod((long) row + offset, order), order) - Folding.place(row, order);
    }

    void factor(Buffer<Int32> codes) {
        factors = folded.factor(backend, codes, memory);
        unfold(codes);
    }

    /** Uses the factors if there are any, and else keeps none. */
    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        int columns = x.layout().columns();
        int back = order / 2;
        long step = x.layout().increment();
        long columnStep = x.layout().leadingDimension();
        try (Copies temporary = new Copies(backend)) {
            Operand<T> sides = temporary.zeros(x.type(), order, columns, x.count());
            List<Operand<T>> halves = List.of(
                    Copies.view(x, 0, order - back, step, columns, columnStep),
                    Copies.view(x, (order - 1) * step, back, -step, columns, columnStep));
            List<Operand<T>> places = List.of(
                    Copies.view(sides, 0, order - back, 2, columns, order),
                    Copies.view(sides, Math.min(back, 1), back, 2, columns, order));
            copy(halves, places);
            if (factors == null) {
                folded.solve(backend, sides, codes);
            } else {
                factors.solve(sides, codes);
            }
            copy(places, halves);
        }
        unfold(codes);
    }

    private void copy(List<Operand<T>> from, List<Operand<T>> to) {
        for (int half = 0; half < Math.min(order, 2); half++) {
            backend.copy(from.get(half), to.get(half), false);
        }
    }

    /** Gives pivots the caller's numbers. */
    private void unfold(Buffer<Int32> codes) {
        int[] outcomes = codes.toIntArray();
        for (int k = 0; k < outcomes.length; k++) {
            outcomes[k] = outcomes[k] > 0 ? Codes.breakdownAt(Folding.unknown(outcomes[k] - 1, order)) : outcomes[k];
        }
        codes.copyFrom(Buffer.wrap(outcomes));
    }

    @Override
    public void close() {
        try (KernelFactors<T> _ = factors) {
            factors = null;
        }
    }
}
