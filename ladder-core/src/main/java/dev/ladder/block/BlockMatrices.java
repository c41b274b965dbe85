package dev.ladder.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.PivotMode;
import dev.ladder.internal.pivoting.band.HostBand;
import java.util.List;

/** Blocks in a back end's memory, and how they are eliminated. */
record BlockMatrices<T extends Scalar>(Backend owner, BlockSystem<T> system, PivotMode mode) implements Matrices<T> {
    private static final List<String> NAMES = List.of("lower", "diagonal", "upper");

    BlockMatrices<T> with(PivotMode other) {
        return new BlockMatrices<>(owner, system, other);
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
        return new BlockMatrices<>(backend, new BlockSystem<>(operands.get(0), operands.get(1), operands.get(2)), mode);
    }

    @Override
    public Matrices<T> transposed(Copies copies) {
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
        Operand<T> packed = copies.oneAfterAnother(row);
        try (Buffer<T> original = packed.buffer(0)) {
            return copies.oneAfterAnother(original.as(transposes)).buffer(0).as(packed.layout());
        }
    }

    @Override
    public HostBand read(int member) {
        return HostBand.of(system, member);
    }

    @Override
    public void solve(Backend backend, Operand<T> x, Buffer<Int32> codes) {
        backend.blocks().solve(system, mode.isPivoted(), x, codes, referee());
    }

    @Override
    public KernelFactors<T> factor(Backend backend, Buffer<Int32> codes) {
        return backend.blocks().factor(system, mode.isPivoted(), codes, referee());
    }
}
