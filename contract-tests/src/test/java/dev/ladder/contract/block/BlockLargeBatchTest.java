package dev.ladder.contract.block;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.block.BlockThomas;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch that reaches past 2^32 elements of one buffer. It lies in a sparse file, so only its members take memory. */
@EnabledOnOs(OS.LINUX)
class BlockLargeBatchTest {
    private static final int COUNT = 18;
    private static final long STRIDE = 1L << 28;
    private static final int OPERAND = 1 << 10;

    @ParameterizedTest
    @ValueSource(ints = {4, 17})
    void membersBeyondTheRangeOfAnIntAreSolved(int size, @TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Batch<Float32> batch = new Batch<>(ElementType.FLOAT32, size, 3, COUNT).dominant(random);
        double[] b = Numbers.random(random, batch.type, batch.order * COUNT);
        try (FileChannel file = FileChannel.open(folder.resolve("batch"), CREATE_NEW, READ, WRITE);
                Arena arena = Arena.ofShared();
                Context context = Context.cpu(2);
                BatchStatus status = context.newStatus(COUNT)) {
            MemorySegment memory = file.map(FileChannel.MapMode.READ_WRITE, 0, COUNT * STRIDE * Float.BYTES, arena);
            Operand<Float32> lower = place(memory, 0, size, batch.lower);
            Operand<Float32> diagonal = place(memory, 1, size, batch.diagonal);
            Operand<Float32> upper = place(memory, 2, size, batch.upper);

            BlockTridiagonal.of(context, lower, diagonal, upper).solveInPlace(place(memory, 3, batch.order, b), status);
            assertSolved(batch, memory, b, status);

            BlockThomas.factorInPlace(context, lower, diagonal, upper, status);
            BlockThomas.solveInPlace(context, lower, diagonal, upper, place(memory, 3, size, b), status);
            assertSolved(batch, memory, b, status);
        }
    }

    private static long index(int operand, int length, int entry) {
        return entry / length * STRIDE + (long) operand * OPERAND + entry % length;
    }

    private static Operand<Float32> place(MemorySegment memory, int operand, int rows, double[] entries) {
        int length = entries.length / COUNT;
        for (int entry = 0; entry < entries.length; entry++) {
            memory.setAtIndex(ValueLayout.JAVA_FLOAT, index(operand, length, entry), (float) entries[entry]);
        }
        return Buffer.wrap(ElementType.FLOAT32, memory.asSlice(index(operand, length, 0) * Float.BYTES))
                .as(Layout.matrix(rows, length / rows).batched(COUNT, STRIDE));
    }

    private static void assertSolved(Batch<Float32> batch, MemorySegment memory, double[] b, BatchStatus status) {
        assertThat(status.firstFailure()).isEqualTo(-1);
        double[] x = new double[b.length];
        Arrays.setAll(x, entry -> memory.getAtIndex(ValueLayout.JAVA_FLOAT, index(3, batch.order, entry)));
        for (int member = 0; member < COUNT; member++) {
            assertThat(batch.dense(member).backwardError(batch.sides(x, 1, member), batch.sides(b, 1, member)))
                    .isLessThan(8 * batch.type.epsilon());
        }
    }
}
