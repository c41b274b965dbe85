package dev.ladder.cuda.banded;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.Referee;
import java.util.ArrayList;
import java.util.List;

/**
 * The GPU's form of a factorization: a packed copy of the diagonals. A solve is bound by the bytes that it reads, and
 * L and U take at least as many as A, so eliminating again in registers costs no more than reading them would.
 */
final class StoredDiagonals<T> implements BandedKernels.Factors<T> {
    private static final int BLOCK = 256;

    private final BandedKernels kernels;
    private final Buffer<T> storage;
    private final BandedSystem<T> system;
    private final boolean transposed;
    private final Referee<T> referee;

    StoredDiagonals(Gpu gpu, BandedKernels kernels, BandedSystem<T> source, boolean transposed, Referee<T> referee) {
        this.referee = referee;
        int width = source.diagonals().size();
        int order = source.order();
        int count = source.count();
        this.kernels = kernels;
        this.transposed = transposed;
        this.storage = gpu.allocate(source.type(), (long) width * order * count);
        boolean sideBySide = BandedProblem.rowsAreApart(source.diagonals().getFirst());
        Layout packed = sideBySide ? Layout.interleaved(order, count) : Layout.strided(order, count);
        List<Operand<T>> copies = new ArrayList<>();
        for (int k = 0; k < width; k++) {
            Operand<T> copy = Operand.of(storage, packed.withOffset((long) k * order * count));
            copies.add(copy);
            int offset = source.periodic() ? 0 : k - width / 2;
            int rows = order - Math.abs(offset);
            if (rows > 0) {
                gpu.launch(Kernel.of("banded_copy.cu", "copyDiagonal", source.type()))
                        .grid(Math.ceilDiv((long) rows * count, BLOCK))
                        .block(BLOCK)
                        .view(source.diagonals().get(k))
                        .view(copy)
                        .integer(Math.max(-offset, 0))
                        .integer(rows)
                        .integer(count)
                        .flag(sideBySide)
                        .run();
            }
        }
        this.system = new BandedSystem<>(copies, source.pivoted(), source.periodic());
    }

    @Override
    public void solve(Operand<T> x, Buffer<Int32> codes) {
        kernels.solve(system, transposed, x, codes, referee);
    }

    @Override
    public void close() {
        storage.close();
    }
}
