package dev.ladder.cuda.rotation;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.RotationKernels;

/** Launches the kernels of {@code rotation.cu}. */
public final class CudaRotations implements RotationKernels {
    private static final String FILE = "rotation.cu";
    private static final int BLOCK = 256;
    /** Bytes of each vector that a thread has in flight. */
    private static final int BYTES_PER_THREAD = 16;

    private final Gpu gpu;

    public CudaRotations(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> void rot(Operand<T> x, Operand<T> y, Operand<?> c, Operand<?> s) {
        overPairs(Kernel.of(FILE, "rot", x.type(), s.type()), x, y)
                .view(c)
                .view(s)
                .run();
    }

    @Override
    public <T> void rotm(Operand<T> x, Operand<T> y, Operand<T> param) {
        overPairs(Kernel.of(FILE, "rotm", x.type()), x, y).view(param).run();
    }

    /** Cuts each member into tiles, each for a power of two of threads, so that short members share a block. */
    private Launch overPairs(Kernel kernel, Operand<?> x, Operand<?> y) {
        int length = x.layout().rows();
        boolean inOrder = x.layout().increment() == 0 || y.layout().increment() == 0;
        int threadsNeeded = Math.ceilDiv(length, BYTES_PER_THREAD / x.type().bytes());
        int threadsPerTile = inOrder ? 1 : Math.min(BLOCK, Integer.highestOneBit(threadsNeeded));
        int tilesPerMember = inOrder ? 1 : Math.ceilDiv(threadsNeeded, threadsPerTile);
        int tilesPerBlock = BLOCK / threadsPerTile;
        return gpu.launch(kernel)
                .grid(Math.ceilDiv((long) tilesPerMember * x.count(), tilesPerBlock))
                .block(threadsPerTile, tilesPerBlock)
                .struct(length, x.count(), tilesPerMember)
                .view(x)
                .view(y);
    }

    @Override
    public <T> void rotg(Operand<T> a, Operand<T> b, Operand<?> c, Operand<T> s) {
        overMembers("rotg", a).view(a).view(b).view(c).view(s).run();
    }

    @Override
    public <T> void rotmg(Operand<T> d1, Operand<T> d2, Operand<T> x1, Operand<T> y1, Operand<T> param) {
        overMembers("rotmg", d1).view(d1).view(d2).view(x1).view(y1).view(param).run();
    }

    private Launch overMembers(String kernel, Operand<?> first) {
        return gpu.launch(Kernel.of("givens.cu", kernel, first.type()))
                .grid(Math.ceilDiv(first.count(), BLOCK))
                .block(BLOCK)
                .integer(first.count());
    }
}
