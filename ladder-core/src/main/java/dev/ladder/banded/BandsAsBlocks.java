package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.InOrderFactors;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.front.BlockMatrices;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.PivotMode;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A copy of bands as block tridiagonal matrices, whose blocks are as large as the half-bandwidth, and its factors. Rows
 * of the identity fill the last block, and their unknowns are zero.
 */
final class BandsAsBlocks<T extends Scalar> implements KernelFactors<T> {
    private final Backend backend;
    private final WideBand<T> bands;
    private final int size;
    private final int paddedOrder;
    private final Recycler memory;
    private final Copies copies;
    private final BlockMatrices<T> blocks;
    private @Nullable KernelFactors<T> factors;

    /** Makes room for so many of the bands, which is freed with the recycler. */
    BandsAsBlocks(Backend backend, WideBand<T> bands, int count, PivotMode mode, Recycler memory) {
        this.backend = backend;
        this.bands = bands;
        this.size = Math.max(bands.halfBandwidth(), 1);
        this.paddedOrder = Math.multiplyExact(Math.ceilDiv(bands.order(), size), size);
        this.memory = memory;
        this.copies = new Copies(backend, memory);
        BlockSystem<T> system = new BlockSystem<>(
                copies.zeros(bands.type(), size, paddedOrder - size, count),
                copies.zeros(bands.type(), size, paddedOrder, count),
                copies.zeros(bands.type(), size, paddedOrder - size, count));
        this.blocks = new BlockMatrices<>(backend, system, mode, false);
        pad(system.diagonal());
    }

    private void pad(Operand<T> diagonal) {
        int rows = paddedOrder - bands.order();
        if (rows == 0) {
            return;
        }
        ElementType<T> type = bands.type();
        Buffer<T> unit = type.isSinglePrecision()
                ? Buffer.wrap(type, new float[] {1, 0})
                : Buffer.wrap(type, new double[] {1, 0});
        try (Buffer<T> one = backend.copyOf(unit)) {
            backend.copy(
                    one.as(Layout.vector(rows).withIncrement(0).batched(diagonal.count(), 0)),
                    Copies.view(diagonal, (long) bands.order() * size + size - rows, rows, size + 1, 1, 0),
                    false);
        }
    }

    /** Copies all the bands. */
    void fill() {
        fill(bands, blocks.system());
    }

    private void fill(WideBand<T> source, BlockSystem<T> target) {
        for (int offset = -Math.min(source.below(), size); offset <= Math.min(source.above(), size); offset++) {
            // In each block row, a diagonal runs first through the diagonal block and then through its neighbour.
            int distance = Math.abs(offset);
            int inside = size - distance;
            boolean upper = offset > 0;
            copy(source, offset, 0, inside, target.diagonal(), upper ? (long) distance * size : distance);
            copy(
                    source,
                    offset,
                    inside,
                    distance,
                    upper ? target.upper() : target.lower(),
                    upper ? inside : (long) inside * size);
        }
    }

    /** Copies runs of a diagonal, a block apart from entry {@code first} on, to one place in each block of the target. */
    private void copy(WideBand<T> source, int offset, int first, int run, Operand<T> target, long place) {
        Operand<T> diagonal = source.diagonal(offset);
        long step = diagonal.layout().increment();
        long area = (long) size * size;
        int length = diagonal.layout().rows() - first;
        int whole = length < run ? 0 : (length - run) / size + 1;
        long rest = length - (long) whole * size;
        if (run > 0 && whole > 0) {
            backend.copy(
                    Copies.view(diagonal, first * step, run, step, whole, size * step),
                    Copies.view(target, place, run, size + 1, whole, area),
                    source.isMirrorImage(offset));
        }
        if (run > 0 && rest > 0) {
            backend.copy(
                    Copies.view(diagonal, (first + (long) whole * size) * step, (int) rest, step, 1, 0),
                    Copies.view(target, place + whole * area, (int) rest, size + 1, 1, 0),
                    source.isMirrorImage(offset));
        }
    }

    /** Solves after {@link #fill()}, and keeps no factors. */
    void solveOnce(Operand<T> x, Buffer<Int32> codes) {
        withPadding(x, padded -> blocks.solve(backend, padded, codes));
    }

    /** Copies some of the bands, and solves for the same members of x and of the codes, which are on the host. */
    void solveOnce(int[] members, Operand<T> x, Memory codes) {
        BlockSystem<T> system = blocks.system();
        Operand<T> padded = copies.zeros(x.type(), paddedOrder, x.layout().columns(), members.length);
        Operand<T> sides = withoutPadding(padded);
        for (int k = 0; k < members.length; k++) {
            List<Operand<T>> diagonals = new ArrayList<>();
            for (Operand<T> diagonal : bands.diagonals()) {
                diagonals.add(Copies.member(diagonal, members[k]));
            }
            fill(
                    new WideBand<>(diagonals, bands.main(), bands.mirrored()),
                    new BlockSystem<>(
                            Copies.member(system.lower(), k),
                            Copies.member(system.diagonal(), k),
                            Copies.member(system.upper(), k)));
            backend.copy(Copies.member(x, members[k]), Copies.member(sides, k), false);
        }
        int[] outcomes = new int[members.length];
        blocks.solve(backend, padded, Buffer.wrap(outcomes));
        for (int k = 0; k < members.length; k++) {
            backend.copy(Copies.member(sides, k), Copies.member(x, members[k]), false);
            codes.setInteger(members[k], outcomes[k]);
        }
    }

    /** Factors after {@link #fill()}. */
    void factor(Buffer<Int32> codes) {
        factors = blocks.factor(backend, codes, memory);
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        withPadding(x, padded -> Objects.requireNonNull(factors).solve(padded, codes));
    }

    private void withPadding(Operand<T> x, Consumer<Operand<T>> solveInPlace) {
        if (paddedOrder == bands.order()) {
            solveInPlace.accept(x);
            return;
        }
        try (Copies temporary = new Copies(backend)) {
            Operand<T> padded =
                    temporary.zeros(x.type(), paddedOrder, x.layout().columns(), x.count());
            backend.copy(x, withoutPadding(padded), false);
            solveInPlace.accept(padded);
            backend.copy(withoutPadding(padded), x, false);
        }
    }

    private Operand<T> withoutPadding(Operand<T> padded) {
        return Copies.view(padded, 0, bands.order(), 1, padded.layout().columns(), paddedOrder);
    }

    @Override
    public @Nullable InOrderFactors<T> inOrder() {
        return Objects.requireNonNull(factors).inOrder();
    }

    @Override
    public void close() {
        try (KernelFactors<T> _ = factors) {
            factors = null;
        }
    }
}
