package dev.ladder.cuda.sparse;

import dev.ladder.cuda.runtime.Gpu;
import dev.ladder.cuda.runtime.Kernel;
import dev.ladder.cuda.runtime.Launch;
import dev.ladder.cuda.schedule.EliminationSchedule;
import dev.ladder.cuda.schedule.SubstitutionSchedule;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.symbolic.Permutations;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;

/** Refactors in storage of its own and copies the result out; solves straight from the caller's values. */
public final class CudaCsr implements CsrKernels {
    private final Gpu gpu;

    public CudaCsr(Gpu gpu) {
        this.gpu = gpu;
    }

    @Override
    public <T> void sum(Triangles<T> triangles, Buffer<T> sum) {
        move(triangles, sum).flag(false).run();
    }

    @Override
    public <T> void split(Buffer<T> sum, Triangles<T> triangles) {
        move(triangles, sum).flag(true).run();
    }

    private <T> Launch move(Triangles<T> triangles, Buffer<T> sum) {
        return gpu.launch(Kernel.of("csr.cu", "moveTriangles", sum.type()))
                .grid(Math.ceilDiv(triangles.order(), Packs.THREADS / Packs.TEAM))
                .block(Packs.THREADS)
                .integer(triangles.order())
                .pointer(triangles.lowerPointers())
                .pointer(triangles.lower())
                .pointer(triangles.upperPointers())
                .pointer(triangles.upper())
                .pointer(sum);
    }

    @Override
    public <T> Analysis<T> analyse(ElementType<T> type, FactorPattern pattern) {
        return DeviceArrays.building(gpu, arrays -> new DeviceAnalysis<>(arrays, type, pattern));
    }

    @Override
    public long workspaceBytes(ElementType<?> type, int order, int columns) {
        return Substitution.Room.PLAIN.bytes(type, order, 1, Math.max(columns, CsrAudit.PROBES));
    }

    private final class DeviceAnalysis<T> implements Analysis<T> {
        private final DeviceArrays arrays;
        private final FactorStorage<T> storage;
        private final DeviceSchedule substitution;
        private final CsrAuditor<T> auditor;
        private final Buffer<Int32> rowOrder;
        private final Buffer<Int32> columnOrder;
        private final Buffer<Int32> sources;

        DeviceAnalysis(DeviceArrays arrays, ElementType<T> type, FactorPattern pattern) {
            this.arrays = arrays;
            int order = pattern.order;
            double[] ones = new double[order];
            Arrays.fill(ones, 1);
            // The matrix has a slot for each entry of the factors, so the schedule serves any matrix and orders.
            int[] slots = Permutations.identity(pattern.entries());
            this.storage = new FactorStorage<>(
                    arrays, type, new EliminationSchedule(pattern, slots, ones, slots.length), 1, true);
            this.substitution = new DeviceSchedule(arrays, SubstitutionSchedule.schedule(pattern));
            this.auditor = new CsrAuditor<>(arrays, type, pattern, storage.packs, substitution);
            this.rowOrder = arrays.allocate(ElementType.INT32, order);
            this.columnOrder = arrays.allocate(ElementType.INT32, order);
            this.sources = arrays.allocate(ElementType.INT32, pattern.entries());
        }

        @Override
        public void setOrders(int[] newRowOrder, int[] newColumnOrder) {
            rowOrder.copyFrom(Buffer.wrap(newRowOrder));
            columnOrder.copyFrom(Buffer.wrap(newColumnOrder));
        }

        @Override
        public void setSources(int[] newSources) {
            sources.copyFrom(Buffer.wrap(newSources));
        }

        @Override
        public void refactor(Buffer<T> matrix, Buffer<T> factors, Buffer<Int32> code) {
            storage.refactor(matrix.as(Layout.vector((int) matrix.length())), new Summands(0, sources.deviceAddress()));
            auditor.publish(columnOrder, factors, code);
        }

        @Override
        public void solve(Buffer<T> factors, Operand<T> b) {
            Substitution.Route route = new Substitution.Route(
                    new Packs(factors.deviceAddress(), factors.length(), 0, 1),
                    substitution,
                    new Mapping(rowOrder.deviceAddress(), 0),
                    new Mapping(columnOrder.deviceAddress(), 0),
                    false);
            Substitution.solve(gpu, route, b, 0);
        }

        @Override
        public void close() {
            arrays.close();
        }
    }
}
