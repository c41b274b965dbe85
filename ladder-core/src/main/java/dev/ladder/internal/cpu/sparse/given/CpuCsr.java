package dev.ladder.internal.cpu.sparse.given;

import static dev.ladder.internal.cpu.runtime.Operands.memory;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.cpu.runtime.Cpu;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.fill.FactorPattern;

/** Refactors on the calling thread, and solves across lanes and threads. */
public final class CpuCsr implements CsrKernels {
    private static final long LEAST_PARALLEL_PRODUCTS = 1 << 17;

    private final Cpu cpu;

    /** Moves {@code length} values between a triangle and the sum. */
    private interface Mover {
        void move(Buffer<?> triangle, long inTriangle, long inSum, long length);
    }

    public CpuCsr(Cpu cpu) {
        this.cpu = cpu;
    }

    @Override
    public <T> void sum(Triangles<T> triangles, Buffer<T> sum) {
        Mover intoSum = (triangle, inTriangle, inSum, length) -> copy(triangle, inTriangle, sum, inSum, length);
        cpu.run("sumTriangles", 1, false, (piece, scratch) -> moveRows(triangles, intoSum));
    }

    @Override
    public <T> void split(Buffer<T> sum, Triangles<T> triangles) {
        Mover outOfSum = (triangle, inTriangle, inSum, length) -> copy(sum, inSum, triangle, inTriangle, length);
        Memory lower = memory(triangles.lower());
        CsrKernel kernel = CsrKernel.VARIANTS.scalar(sum.type(), lower.isPlain());
        cpu.run("splitTriangles", 1, false, (piece, scratch) -> {
            moveRows(triangles, outOfSum);
            for (int i = 1; i <= triangles.order(); i++) {
                kernel.setOne(lower, pointer(triangles.lowerPointers(), i) - 1);
            }
        });
    }

    private static void moveRows(Triangles<?> triangles, Mover mover) {
        for (int i = 0; i < triangles.order(); i++) {
            long lower = pointer(triangles.lowerPointers(), i);
            long upper = pointer(triangles.upperPointers(), i);
            long lowerLength = pointer(triangles.lowerPointers(), i + 1) - 1 - lower;
            long upperLength = pointer(triangles.upperPointers(), i + 1) - upper;
            mover.move(triangles.lower(), lower, lower + upper - i, lowerLength);
            mover.move(triangles.upper(), upper, lower + upper - i + lowerLength, upperLength);
        }
    }

    private static long pointer(Buffer<Int32> pointers, int row) {
        return memory(pointers).integer(row);
    }

    private static void copy(Buffer<?> from, long start, Buffer<?> to, long toStart, long length) {
        int bytes = from.type().bytes();
        Memory.copy(memory(from), start * bytes, memory(to), toStart * bytes, length * bytes);
    }

    @Override
    public <T> Analysis<T> analyse(ElementType<T> type, FactorPattern pattern) {
        return new RowAnalysis<>(type, pattern);
    }

    @Override
    public long workspaceBytes(ElementType<?> type, int order, int columns) {
        int lanes = lanes(type, columns);
        return (long) Math.clamp(Math.ceilDiv(columns, lanes), 1, cpu.threads()) * lanes * order * type.bytes();
    }

    private int lanes(ElementType<?> type, int columns) {
        return columns > 1 ? cpu.lanes(type) : 1;
    }

    private final class RowAnalysis<T> implements Analysis<T> {
        private final ElementType<T> type;
        private final FactorPattern pattern;
        private final Auditor auditor;
        private int[] rowOrder = {};
        private int[] columnOrder = {};
        private int[] sources = {};

        RowAnalysis(ElementType<T> type, FactorPattern pattern) {
            this.type = type;
            this.pattern = pattern;
            this.auditor = new Auditor(type, pattern);
        }

        @Override
        public void setOrders(int[] newRowOrder, int[] newColumnOrder) {
            rowOrder = newRowOrder;
            columnOrder = newColumnOrder;
        }

        @Override
        public void setSources(int[] newSources) {
            sources = newSources;
        }

        @Override
        public void refactor(Buffer<T> matrix, Buffer<T> factors, Buffer<Int32> code) {
            Memory values = memory(factors);
            CsrKernel kernel = CsrKernel.VARIANTS.scalar(type, memory(matrix).isPlain() && values.isPlain());
            cpu.run("refactorRows", 1, false, (piece, scratch) -> {
                kernel.place(memory(matrix), sources, values);
                auditor.measure(kernel, values);
                kernel.eliminate(pattern, values, scratch.scalars(0, type, pattern.order));
                int found = auditor.judge(kernel, values);
                if (found != Codes.OK) {
                    kernel.fillWithNaN(values, pattern.entries());
                }
                code.segment().setAtIndex(JAVA_INT, 0, found > 0 ? Codes.breakdownAt(columnOrder[found - 1]) : found);
            });
        }

        @Override
        public void solve(Buffer<T> factors, Operand<T> b) {
            Memory values = memory(factors);
            Memory sides = memory(b, 0);
            int columns = b.layout().columns();
            int lanes = lanes(type, columns);
            int pieces = Math.ceilDiv(columns, lanes);
            CsrKernel kernel = CsrKernel.VARIANTS.withLanes(lanes, type, values.isPlain() && sides.isPlain());
            boolean parallel = (long) pieces * pattern.entries() >= LEAST_PARALLEL_PRODUCTS
                    && values.isShareable()
                    && sides.isShareable();
            cpu.run("solveRows", pieces, parallel, (piece, scratch) -> {
                Memory packs = scratch.scalars(0, type, (long) lanes * pattern.order);
                kernel.gather(sides, b.layout(), piece * lanes, rowOrder, packs);
                kernel.substitute(pattern, values, packs);
                kernel.scatter(sides, b.layout(), piece * lanes, columnOrder, packs);
            });
        }

        @Override
        public void close() {}
    }
}
