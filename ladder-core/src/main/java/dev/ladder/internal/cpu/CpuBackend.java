package dev.ladder.internal.cpu;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.backend.ProductKernels;
import dev.ladder.internal.backend.RotationKernels;
import dev.ladder.internal.backend.SparseKernels;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.cpu.banded.CpuBanded;
import dev.ladder.internal.cpu.block.CpuBlocks;
import dev.ladder.internal.cpu.product.CpuProducts;
import dev.ladder.internal.cpu.rotation.CpuRotations;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.cpu.sparse.given.CpuCsr;
import dev.ladder.internal.cpu.sparse.solve.CpuSparse;
import dev.ladder.internal.cpu.transfer.OperandCopy;
import dev.ladder.internal.cpu.wide.WideBandCall;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** Runs kernels on the host's vector units and threads. Every call is done when it returns. */
public final class CpuBackend extends Backend {
    private final Cpu cpu;

    public CpuBackend(int threads, boolean vectors) {
        this.cpu = new Cpu(threads, vectors, events());
    }

    public Cpu cpu() {
        return cpu;
    }

    @Override
    public <T> Buffer<T> allocate(ElementType<T> type, long length) {
        if (length > Memory.MAX_ARRAY_LENGTH / type.parts()) {
            throw new IllegalArgumentException(
                    "length is " + length + ", more than a Java array holds; wrap a native segment instead");
        }
        int entries = (int) length * type.parts();
        Buffer<?> buffer = switch (type.realType().bytes()) {
            case Double.BYTES -> Buffer.wrap(type, new double[entries]);
            case Byte.BYTES -> Buffer.wrap(type, MemorySegment.ofArray(new byte[entries]));
            default -> type.isSinglePrecision() ? Buffer.wrap(type, new float[entries]) : Buffer.wrap(new int[entries]);
        };
        @SuppressWarnings("unchecked") // Each case has the type.
        Buffer<T> typed = (Buffer<T>) buffer;
        return typed;
    }

    @Override
    public <T> void copy(Operand<T> from, Operand<T> to, boolean conjugate) {
        OperandCopy.copy(from, to, conjugate);
    }

    @Override
    public boolean canUse(Region region) {
        return region instanceof Memory;
    }

    @Override
    public void synchronize() {}

    @Override
    public BlockKernels blocks() {
        return new CpuBlocks(cpu);
    }

    @Override
    public CsrKernels csr() {
        return new CpuCsr(cpu);
    }

    @Override
    public long workspaceBytes() {
        return cpu.scratchBytes();
    }

    @Override
    public BandedKernels banded() {
        return new CpuBanded(cpu);
    }

    @Override
    public <T> BitSet solveInOrder(WideBand<T> bands, Operand<T> x) {
        return WideBandCall.solve(cpu, bands, x);
    }

    @Override
    public ProductKernels products() {
        return new CpuProducts(cpu);
    }

    @Override
    public RotationKernels rotations() {
        return new CpuRotations(cpu);
    }

    @Override
    public SparseKernels sparse() {
        return new CpuSparse(cpu);
    }

    @Override
    protected void release() {
        cpu.close();
    }

    @Override
    public String toString() {
        String arithmetic = cpu.vectorBits() == 0 ? "scalar arithmetic" : cpu.vectorBits() + "-bit vectors";
        return "CPU, " + arithmetic + ", " + cpu.threads() + (cpu.threads() == 1 ? " thread" : " threads");
    }
}
