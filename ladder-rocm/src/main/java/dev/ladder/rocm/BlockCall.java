package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BlockKernels;
import dev.ladder.rocm.internal.log.Description;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What geblttrf and geblttrs share: a batch of block tridiagonal matrices. */
abstract class BlockCall<T extends Scalar> extends Call<T> {
    final Matrix<T> matrix;

    /** A run of blocks. */
    record Blocks<T>(Array<T> array, int inc, int ld) {
        static <T> Blocks<T> of(String name, @Nullable Buffer<T> buffer, int inc, int ld, long stride) {
            return new Blocks<>(Array.of(name, buffer, stride), inc, ld);
        }

        static <T> Blocks<T> ofEach(String name, @Nullable List<Buffer<T>> members, int ld) {
            return new Blocks<>(Array.ofEach(name, members), 1, ld);
        }

        /** Returns the name of one of this array's sizes, such as lda. */
        String nameOf(String size) {
            return switch (array.name()) {
                case "A" -> size + "a";
                case "B" -> size + "b";
                case "C" -> size + "c";
                default -> size + "x";
            };
        }
    }

    /** The arguments that describe the matrices. */
    record Matrix<T>(Form form, int nb, int nblocks, Blocks<T> a, Blocks<T> b, Blocks<T> c, int batchCount) {}

    BlockCall(Matrix<T> matrix) {
        super(Library.ROCSOLVER);
        this.matrix = matrix;
    }

    List<Blocks<T>> runs() {
        return List.of(matrix.a, matrix.b, matrix.c);
    }

    @Override
    final List<Array<T>> scalars() {
        return List.of(matrix.b.array, matrix.a.array, matrix.c.array);
    }

    final void describeLayouts(Description description) {
        for (Blocks<T> run : runs()) {
            if (matrix.form == Form.INTERLEAVED) {
                description.flag(run.nameOf("inc"), run.inc);
            }
            description.flag(run.nameOf("ld"), run.ld);
            if (matrix.form == Form.STRIDED || matrix.form == Form.INTERLEAVED) {
                description.flag("stride" + run.array.name(), run.array.stride());
            }
        }
        if (matrix.form != Form.SINGLE) {
            description.flag("batch_count", matrix.batchCount);
        }
    }

    @Override
    void checkSizes() {
        atLeast("nb", matrix.nb, 0);
        atLeast("nblocks", matrix.nblocks, 0);
        atLeast("batchCount", matrix.batchCount, 0);
        if ((long) matrix.nb * matrix.nblocks > Integer.MAX_VALUE) {
            throw badSize("the order nb * nblocks exceeds 2^31 - 1");
        }
        for (Blocks<T> run : runs()) {
            if (run.inc < 1 || run.ld < (long) run.inc * matrix.nb) {
                atLeast(run.nameOf("inc"), run.inc, 1);
                atLeast(run.nameOf("ld"), run.ld, (long) run.inc * matrix.nb);
            }
        }
    }

    @Override
    boolean isEmpty() {
        return matrix.nb == 0 || matrix.nblocks == 0 || matrix.batchCount == 0;
    }

    /** {@code columns} is 0 for a factorization. */
    final long workspaceBytes(Handle handle, ElementType<?> type, int columns) {
        BlockKernels.Shape shape = new BlockKernels.Shape(type, matrix.nb, matrix.nblocks, matrix.batchCount, columns);
        return Backend.of(handle.queue().context()).blocks().workspaceBytes(shape);
    }

    /** An empty batch does not excuse a null array. */
    @Override
    void checkPointers(Handle handle) {
        matrix.a.array.requireIf(matrix.nb > 0 && matrix.nblocks > 1, matrix.batchCount);
        matrix.b.array.requireIf(matrix.nb > 0 && matrix.nblocks > 0, matrix.batchCount);
        matrix.c.array.requireIf(matrix.nb > 0 && matrix.nblocks > 1, matrix.batchCount);
    }

    /** Returns a run of {@code blocks} blocks of {@code width} columns. A run without blocks is not looked at. */
    final Operand<T> operand(Queue queue, Blocks<T> run, ElementType<T> type, int blocks, int width) {
        Layout member =
                Layout.matrix(matrix.nb, blocks * width).withIncrement(run.inc).withLeadingDimension(run.ld);
        return blocks == 0
                ? queue.reserve("none", type, 0).as(member.batched(matrix.batchCount, 0))
                : operand(queue, run.array, type, member, matrix.batchCount);
    }
}
