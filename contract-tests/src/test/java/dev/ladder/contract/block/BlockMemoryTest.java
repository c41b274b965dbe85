package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.block.BlockThomas;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Allocations;
import dev.ladder.contract.support.NewJvm;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockKernels;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the calls take from the heap and keep as work space. */
class BlockMemoryTest {
    /** A batch on a context. Each call starts from the same entries. */
    private static final class Calls<T extends Scalar> {
        private final Context context;
        private final Batch<T> batch;
        private final List<Buffer<T>> originals;
        private final List<Buffer<T>> buffers;
        private final BatchStatus status;

        Calls(Context context, Batch<T> batch) {
            double[] b = Numbers.random(new Random(1), batch.type, batch.order * batch.count);
            this.context = context;
            this.batch = batch;
            this.originals = List.of(batch.lower, batch.diagonal, batch.upper, b).stream()
                    .map(entries -> Numbers.wrap(batch.type, entries))
                    .toList();
            this.buffers = originals.stream().map(context::copyOf).toList();
            this.status = context.newStatus(batch.count);
        }

        private Operand<T> fresh(int index, int rows) {
            Buffer<T> buffer = buffers.get(index);
            buffer.copyFrom(originals.get(index));
            int length = (int) buffer.length() / batch.count;
            return buffer.as(Layout.matrix(rows, length / rows).batched(batch.count, length));
        }

        void pivoted() {
            BlockTridiagonal.of(context, fresh(0, batch.size), fresh(1, batch.size), fresh(2, batch.size))
                    .solveInPlace(fresh(3, batch.order), status);
            assertThat(status.firstFailure()).isEqualTo(-1);
        }

        Runnable withFactors() {
            var factors = BlockTridiagonal.of(context, fresh(0, batch.size), fresh(1, batch.size), fresh(2, batch.size))
                    .factor(status);
            return () -> factors.solveInPlace(fresh(3, batch.order), status);
        }

        void inPlace() {
            Operand<T> lower = fresh(0, batch.size);
            Operand<T> diagonal = fresh(1, batch.size);
            Operand<T> upper = fresh(2, batch.size);
            BlockThomas.factorInPlace(context, lower, diagonal, upper, status);
            BlockThomas.solveInPlace(context, lower, diagonal, upper, fresh(3, batch.size), status);
            assertThat(status.firstFailure()).isEqualTo(-1);
        }
    }

    /** A call allocates a few kilobytes. One boxed vector for each column of a block would take more than the limit. */
    @Tag("allocation")
    @Test
    void warmKernelsAllocateNothingPerElement() {
        Random random = new Random(2);
        try (Context context = Context.cpu(1)) {
            for (ElementType<? extends Scalar> type : Target.TYPES) {
                List<Runnable> calls = List.of(
                        new Calls<>(context, new Batch<>(type, 7, 40, 9).general(random))::pivoted,
                        new Calls<>(context, new Batch<>(type, 7, 40, 9).dominant(random))::inPlace,
                        new Calls<>(context, new Batch<>(type, 20, 15, 1).general(random))::pivoted);
                Allocations.assertAtMostWhenWarm(12_000, calls);
            }
        }
    }

    @Test
    void aCallAllocatesNoMoreForALargerBatch() throws Exception {
        NewJvm.runRepeatably(BlockMemoryTest.class);
    }

    /** Scalar kernels box nothing even when cold. The larger batch has 32 pieces for the threads. */
    public static void main(String[] arguments) {
        Random random = new Random(5);
        try (Context context = Context.scalarCpu(1)) {
            List<List<Runnable>> calls = new ArrayList<>();
            for (int count : new int[] {2, 2048}) {
                var batch = new Calls<>(context, new Batch<>(ElementType.FLOAT64, 4, 32, count).dominant(random));
                calls.add(List.of(batch::pivoted, batch::inPlace, batch.withFactors()));
                calls.getLast().forEach(Runnable::run);
            }
            for (int way = 0; way < 3; way++) {
                long few = Allocations.of(calls.getFirst().get(way));
                assertThat(Allocations.of(calls.getLast().get(way))).isLessThan(few + 2000);
            }
        }
    }

    @Test
    void cpuWorkSpaceDoesNotGrowWithTheBatch() {
        Random random = new Random(3);
        List<Long> bytes = new ArrayList<>();
        for (int count : new int[] {16, 1600}) {
            try (Context context = Context.cpu(1)) {
                var calls = new Calls<>(context, new Batch<>(ElementType.FLOAT64, 4, 8, count).dominant(random));
                calls.pivoted();
                calls.inPlace();
                bytes.add(Backend.of(context).workspaceBytes());
            }
        }
        assertThat(bytes.getLast()).isPositive().isEqualTo(bytes.getFirst());
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void theWorkSpaceBoundHolds(Target target) {
        Random random = new Random(4);
        for (int[] shape : new int[][] {{4, 300, 40}, {17, 3, 1}, {130, 2, 2}}) {
            try (Context context = target.open()) {
                var batch = new Batch<>(ElementType.FLOAT64, shape[0], shape[1], shape[2]).dominant(random);
                new Calls<>(context, batch).inPlace();
                Backend backend = Backend.of(context);
                long factoring = backend.blocks()
                        .workspaceBytes(new BlockKernels.Shape(batch.type, batch.size, batch.blocks, batch.count, 0));
                long solving = backend.blocks()
                        .workspaceBytes(new BlockKernels.Shape(batch.type, batch.size, batch.blocks, batch.count, 1));
                assertThat(backend.workspaceBytes()).isLessThanOrEqualTo(Math.max(factoring, solving));
            }
        }
    }
}
