package dev.ladder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.backend.ProductKernels;
import dev.ladder.internal.backend.RotationKernels;
import dev.ladder.internal.backend.SparseKernels;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The CPU's kernels under a GPU's rules: they take only this back end's open buffers, which live until they are closed,
 * and only full-length diagonals. It tests what the front does for a GPU where there is none.
 */
public final class SimulatedDevice extends Backend {
    private final CpuBackend kernels = new CpuBackend(1, false);
    private final Set<Region> allocations = ConcurrentHashMap.newKeySet();

    public Context context() {
        return new BackendContext(this, kernels.cpu());
    }

    public int liveAllocations() {
        return allocations.size();
    }

    @Override
    public <T> Buffer<T> allocate(ElementType<T> type, long length) {
        Remote<T> buffer = new Remote<>(Buffer.wrap(type, Arena.ofAuto().allocate(length * type.bytes(), 8)), null);
        allocations.add(buffer);
        buffer.whenClosed(() -> allocations.remove(buffer));
        return buffer;
    }

    @Override
    public <T> void copy(Operand<T> from, Operand<T> to, boolean conjugate) {
        check(from);
        check(to);
        assertThat(from.layout().rows()).isEqualTo(to.layout().rows());
        assertThat(from.count()).isEqualTo(to.count());
        kernels.copy(from, to, conjugate);
    }

    private static void check(Object argument) {
        if (argument instanceof Operand<?> operand) {
            assertThat(operand.buffers()).allMatch(buffer -> buffer instanceof Remote<?> remote && remote.isOpen());
        } else if (argument instanceof List<?> strands) {
            strands.forEach(strand -> check(((ProductKernels.Strand<?>) strand).entries()));
        } else if (argument instanceof BandedSystem<?> system) {
            for (Operand<?> diagonal : system.diagonals()) {
                check(diagonal);
                assertThat(diagonal.layout().rows()).isEqualTo(system.order());
            }
        }
    }

    private static <K> K checked(Class<K> family, K host) {
        return family.cast(
                Proxy.newProxyInstance(family.getClassLoader(), new Class<?>[] {family}, (_, method, arguments) -> {
                    for (Object argument : arguments) {
                        check(argument);
                    }
                    return method.invoke(host, arguments);
                }));
    }

    @Override
    public boolean canUse(Region region) {
        return region instanceof Remote<?>;
    }

    @Override
    public void synchronize() {}

    @Override
    public long workspaceBytes() {
        return 0;
    }

    @Override
    public BandedKernels banded() {
        return checked(BandedKernels.class, kernels.banded());
    }

    @Override
    public BlockKernels blocks() {
        return checked(BlockKernels.class, kernels.blocks());
    }

    @Override
    public ProductKernels products() {
        return checked(ProductKernels.class, kernels.products());
    }

    @Override
    public CsrKernels csr() {
        throw new UnsupportedOperationException();
    }

    @Override
    public RotationKernels rotations() {
        throw new UnsupportedOperationException();
    }

    @Override
    public SparseKernels sparse() {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void release() {
        kernels.close();
    }

    private static final class Remote<T> extends Memory implements Buffer<T> {
        private final Buffer<T> host;

        Remote(Buffer<T> host, Region parent) {
            super(host.segment(), part(host.type()), parent);
            this.host = host;
        }

        private static Part part(ElementType<?> type) {
            return type.realType().bytes() == 8 ? Part.DOUBLE : type.isSinglePrecision() ? Part.FLOAT : Part.INT;
        }

        @Override
        public ElementType<T> type() {
            return host.type();
        }

        @Override
        public long length() {
            return host.length();
        }

        @Override
        public Buffer<T> slice(long offset, long length) {
            return new Remote<>(host.slice(offset, length), this);
        }

        @Override
        public boolean isOnDevice() {
            return true;
        }

        @Override
        public long deviceAddress() {
            return address();
        }

        @Override
        public void copyFrom(Buffer<T> source) {
            requireCopy(type(), source.type(), Region.of("source", source));
            // As on a GPU, a host source must be one segment.
            MemorySegment bytes = source.segment();
            segment().copyFrom(bytes);
        }
    }
}
