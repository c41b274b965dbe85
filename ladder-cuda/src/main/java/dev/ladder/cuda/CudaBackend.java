package dev.ladder.cuda;

import dev.ladder.cuda.banded.CudaBanded;
import dev.ladder.cuda.block.CudaBlocks;
import dev.ladder.cuda.product.CudaProducts;
import dev.ladder.cuda.rotation.CudaRotations;
import dev.ladder.cuda.runtime.Device;
import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.sparse.CudaCsr;
import dev.ladder.cuda.sparse.CudaSparse;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.backend.GpuBackend;
import dev.ladder.internal.backend.ProductKernels;
import dev.ladder.internal.backend.RotationKernels;
import dev.ladder.internal.backend.SparseKernels;
import dev.ladder.internal.memory.Region;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Runs kernels on one stream of one NVIDIA GPU. */
final class CudaBackend extends GpuBackend {
    private final Gpu gpu;
    private final Set<CudaBackend> children = ConcurrentHashMap.newKeySet();
    private final Set<CudaBackend> siblings;

    CudaBackend(Device device) {
        this.gpu = new Gpu(device, events());
        this.siblings = ConcurrentHashMap.newKeySet();
    }

    private CudaBackend(CudaBackend parent, long stream) {
        this.gpu = new Gpu(parent.gpu, stream, events());
        this.siblings = parent.children;
    }

    @Override
    public long stream() {
        return gpu.stream();
    }

    @Override
    public GpuBackend onStream(long stream) {
        CudaBackend child = new CudaBackend(this, stream);
        children.add(child);
        return child;
    }

    @Override
    public void follow(GpuBackend earlier) {
        gpu.follow(((CudaBackend) earlier).gpu);
    }

    @Override
    public <T> Buffer<T> allocate(ElementType<T> type, long length) {
        Buffer<T> buffer = gpu.allocate(type, length);
        gpu.clear(buffer);
        return buffer;
    }

    @Override
    public <T> Buffer<T> wrap(ElementType<T> type, long deviceAddress, long length) {
        return gpu.wrap(type, deviceAddress, length);
    }

    @Override
    public <T> Buffer<T> allocatePinned(ElementType<T> type, long length) {
        return gpu.allocatePinned(type, length);
    }

    @Override
    public <T> void copy(Operand<T> from, Operand<T> to, boolean conjugate) {
        OperandCopy.run(gpu, from, to, conjugate);
    }

    @Override
    public boolean canUse(Region region) {
        return gpu.canUse(region);
    }

    @Override
    public void synchronize() {
        gpu.synchronize();
    }

    @Override
    public BlockKernels blocks() {
        return new CudaBlocks(gpu);
    }

    @Override
    public CsrKernels csr() {
        return new CudaCsr(gpu);
    }

    @Override
    public long workspaceBytes() {
        return gpu.workspaceBytes();
    }

    @Override
    public void releaseWorkspace() {
        gpu.releaseWorkspace();
    }

    @Override
    public BandedKernels banded() {
        return new CudaBanded(gpu);
    }

    @Override
    public ProductKernels products() {
        return new CudaProducts(gpu);
    }

    @Override
    public RotationKernels rotations() {
        return new CudaRotations(gpu);
    }

    @Override
    public SparseKernels sparse() {
        return new CudaSparse(gpu);
    }

    @Override
    protected void release() {
        children.forEach(CudaBackend::close);
        siblings.remove(this);
        gpu.close();
    }

    @Override
    public String toString() {
        return gpu.device().toString();
    }
}
