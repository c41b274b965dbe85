package dev.ladder.internal.front;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.cpu.wide.SmallBlockFactors;
import dev.ladder.internal.pivoting.band.HostBand;
import java.util.List;

/**
 * Blocks in a back end's memory, and how they are eliminated.
 *
 * @param mirrored whether only the lower triangle counts, whose adjoint is the upper. The block kernels then get a whole copy.
 */
public record BlockMatrices<T extends Scalar>(Backend owner, BlockSystem<T> system, PivotMode mode, boolean mirrored)
        implements Matrices<T> {
    private static final List<String> NAMES = List.of("lower", "diagonal", "upper");

    public BlockMatrices<T> with(PivotMode other) {
        return new BlockMatrices<>(owner, system, other, mirrored);
    }

    @Override
    public Backend backend() {
        owner.requireOpen();
        return owner;
    }

    @Override
    public ElementType<T> type() {
        return system.type();
    }

    @Override
    public int order() {
        return system.order();
    }

    @Override
    public int count() {
        return system.count();
    }

    @Override
    public Layout vectorsLayout() {
        return Layout.strided(order(), count());
    }

    @Override
    public List<Operand<T>> operands() {
        return List.of(system.lower(), system.diagonal(), system.upper());
    }

    @Override
    public String name(int operand) {
        return NAMES.get(operand);
    }

    @Override
    public Matrices<T> over(Backend backend, List<Operand<T>> operands) {
        return new BlockMatrices<>(
                backend, new BlockSystem<>(operands.get(0), operands.get(1), operands.get(2)), mode, mirrored);
    }

    @Override
    public Matrices<T> copied(Copies copies) {
        if (!mirrored) {
            return Matrices.super.copied(copies);
        }
        Operand<T> lower = copies.of(system.lower());
        return isSmall() ? over(owner, List.of(lower, copies.of(system.diagonal()), lower)) : whole(lower, copies);
    }

    /** Returns whether there is a kernel that takes the triangle as it is. */
    private boolean isSmall() {
        return mirrored && owner instanceof CpuBackend && SmallBlockFactors.fits(system);
    }

    private BlockMatrices<T> whole(Operand<T> lower, Copies copies) {
        int size = system.blockSize();
        Operand<T> diagonal = copies.oneAfterAnother(system.diagonal());
        Operand<T> upper = copies.oneAfterAnother(lower);
        for (int j = 0; j < size; j++) {
            mirror(system.diagonal(), j + 1, j, diagonal);
            mirror(lower, 0, j, upper);
        }
        return new BlockMatrices<>(owner, new BlockSystem<>(lower, diagonal, upper), mode, false);
    }

    /** Copies column j of each block, from row i on and conjugated, to row j of the same block of a packed target. */
    private void mirror(Operand<T> source, int i, int j, Operand<T> target) {
        int size = system.blockSize();
        int blocks = source.layout().columns() / size;
        long down = source.layout().increment();
        long across = source.layout().leadingDimension();
        if (i < size && !source.isEmpty()) {
            owner.copy(
                    Copies.view(source, i * down + j * across, size - i, down, blocks, size * across),
                    Copies.view(target, j + (long) i * size, size - i, size, blocks, (long) size * size),
                    true);
        }
    }

    @Override
    public Matrices<T> transposed(Copies copies) {
        if (mirrored) {
            return whole(system.lower(), copies).transposed(copies);
        }
        return over(
                owner,
                operands().reversed().stream()
                        .map(row -> transposeEachBlock(row, copies))
                        .toList());
    }

    /** Once they are packed, all the blocks are one batch, and a layout can exchange their rows and columns. */
    private Operand<T> transposeEachBlock(Operand<T> row, Copies copies) {
        int size = system.blockSize();
        long area = (long) size * size;
        int blocks = row.layout().columns() / size;
        Layout transposes = Layout.matrix(size, size)
                .withIncrement(size)
                .withLeadingDimension(1)
                .batched(blocks, area)
                .batched(count(), area * blocks);
        try (Copies temporary = new Copies(owner)) {
            Operand<T> packed = temporary.oneAfterAnother(row);
            return copies.oneAfterAnother(packed.buffer(0).as(transposes))
                    .buffer(0)
                    .as(packed.layout());
        }
    }

    @Override
    public HostBand read(int member) {
        if (!mirrored) {
            return HostBand.of(system, member);
        }
        try (Copies copies = new Copies(owner)) {
            return whole(system.lower(), copies).read(member);
        }
    }

    @Override
    public void multiply(Backend backend, Operand<T> x, Operand<T> y) {
        try (Copies copies = new Copies(backend)) {
            backend.products().multiply(mirrored ? whole(system.lower(), copies).system : system, x, y);
        }
    }

    @Override
    public void solve(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        if (!mirrored) {
            backend.blocks().solve(system, mode.isPivoted(), x, codes, referee());
            return;
        }
        try (Copies copies = new Copies(backend)) {
            if (isSmall()) {
                try (KernelFactors<T> factors = copied(copies).factor(backend, codes, new Recycler())) {
                    factors.solve(x, codes);
                }
            } else {
                whole(system.lower(), copies).solve(backend, x, codes);
            }
        }
    }

    /** Takes only {@link #copied} matrices, which are mirrored only if they are small. */
    @Override
    public KernelFactors<T> factor(Backend backend, Buffer<Int32> codes, Recycler memory) {
        if (mirrored) {
            return SmallBlockFactors.of(
                    ((CpuBackend) backend).cpu(),
                    system,
                    codes,
                    memory,
                    outcomes ->
                            whole(system.lower(), new Copies(backend, memory)).factor(backend, outcomes, memory));
        }
        return backend.blocks().factor(system, mode.isPivoted(), codes, referee(), memory);
    }
}
