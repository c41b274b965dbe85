package dev.ladder.block;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.Context;
import dev.ladder.StructuredMatrix;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.cpu.CpuBackend;
import dev.ladder.internal.front.BlockMatrices;
import dev.ladder.internal.front.MatrixSolver;
import dev.ladder.internal.front.PivotMode;
import dev.ladder.internal.front.StoredMatrices;

/**
 * A block tridiagonal matrix, or a batch of them. With N square blocks of size nb on the diagonal, {@code diagonal} is
 * the nb x (nb N) matrix of those blocks side by side. {@code lower} and {@code upper} hold N - 1 blocks each: their
 * blocks k are blocks (k + 1, k) and (k, k + 1) of the matrix.
 *
 * <p>Solving pivots across block rows, so it needs no diagonal block to be regular. This object is an immutable view,
 * safe to share between threads: it reads the blocks at each call and never writes them. A bare right-hand
 * side has one member after another. A transposed solve works on a copy of the blocks.
 *
 * @param <T> the scalar type
 */
@SuppressWarnings("exports") // Users see the inherited methods through the interface.
public final class BlockTridiagonal<T extends Scalar> extends MatrixSolver<T> implements StructuredMatrix<T> {
    private final BlockMatrices<T> matrices;

    private BlockTridiagonal(BlockMatrices<T> matrices) {
        super(matrices);
        this.matrices = matrices;
    }

    /** Returns one matrix, solved on the calling thread. Each array holds column-major blocks, one after another. */
    public static BlockTridiagonal<Float64> of(int blockSize, double[] lower, double[] diagonal, double[] upper) {
        return onHost(blockSize, Buffer.wrap(lower), Buffer.wrap(diagonal), Buffer.wrap(upper));
    }

    /** Returns one matrix, solved on the calling thread. Each array holds column-major blocks, one after another. */
    public static BlockTridiagonal<Float32> of(int blockSize, float[] lower, float[] diagonal, float[] upper) {
        return onHost(blockSize, Buffer.wrap(lower), Buffer.wrap(diagonal), Buffer.wrap(upper));
    }

    /** Returns a matrix for each member of the operands, each of which has a layout of its own. */
    public static <T extends Scalar> BlockTridiagonal<T> of(
            Context context, Operand<T> lower, Operand<T> diagonal, Operand<T> upper) {
        return on(Backend.of(context), lower, diagonal, upper);
    }

    /**
     * Returns one symmetric matrix from its lower triangle: the blocks below the diagonal, whose transposes stand above
     * it, and the lower triangles of the diagonal blocks. A matrix that is not definite is solved all the same.
     */
    public static BlockTridiagonal<Float64> positiveDefinite(int blockSize, double[] lower, double[] diagonal) {
        return of(blockSize, lower, diagonal, lower).mirrored();
    }

    /** As {@link #positiveDefinite(int, double[], double[])}, in single precision. */
    public static BlockTridiagonal<Float32> positiveDefinite(int blockSize, float[] lower, float[] diagonal) {
        return of(blockSize, lower, diagonal, lower).mirrored();
    }

    /** The same for each member of the operands. Complex matrices are Hermitian. */
    public static <T extends Scalar> BlockTridiagonal<T> positiveDefinite(
            Context context, Operand<T> lower, Operand<T> diagonal) {
        return of(context, lower, diagonal, lower).mirrored();
    }

    BlockMatrices<T> described() {
        return matrices;
    }

    private BlockTridiagonal<T> mirrored() {
        return new BlockTridiagonal<>(new BlockMatrices<>(matrices.owner(), matrices.system(), matrices.mode(), true));
    }

    private static <T extends Scalar> BlockTridiagonal<T> on(
            Backend backend, Operand<T> lower, Operand<T> diagonal, Operand<T> upper) {
        return new BlockTridiagonal<>(new BlockMatrices<>(
                backend, Blocks.checked(backend, lower, diagonal, upper), PivotMode.PIVOTED, false));
    }

    private static <T extends Scalar> BlockTridiagonal<T> onHost(
            int blockSize, Buffer<T> lower, Buffer<T> diagonal, Buffer<T> upper) {
        Arguments.atLeast("blockSize", blockSize, 0);
        long area = (long) blockSize * blockSize;
        int blocks = area == 0 ? 0 : (int) (diagonal.length() / area);
        if (blocks * area != diagonal.length()) {
            throw new IllegalArgumentException("diagonal has " + diagonal.length()
                    + " elements, which is not a whole number of " + blockSize + " x " + blockSize + " blocks");
        }
        int besideDiagonal = Math.max(blocks - 1, 0);
        CpuBackend host = new CpuBackend(1, true);
        host.cpu().shareScratch();
        return on(
                host,
                row("lower", lower, blockSize, besideDiagonal),
                row("diagonal", diagonal, blockSize, blocks),
                row("upper", upper, blockSize, besideDiagonal));
    }

    private static <T> Operand<T> row(String name, Buffer<T> entries, int blockSize, int blocks) {
        Layout layout = Layout.matrix(blockSize, blockSize * blocks);
        if (entries.length() != layout.requiredLength()) {
            throw new IllegalArgumentException(name + " has " + entries.length() + " elements, but must have "
                    + layout.requiredLength() + " for its " + blocks + " blocks");
        }
        return entries.as(layout);
    }

    /**
     * Returns the same matrices, solved without row exchanges. That is faster, and stable for diagonally dominant or
     * positive definite matrices. For others, a tiny pivot can spoil the solution without notice.
     */
    public BlockTridiagonal<T> withoutPivoting() {
        return new BlockTridiagonal<>(matrices.with(PivotMode.UNPIVOTED));
    }

    /**
     * Returns the same matrices, solved even if they are singular to working precision, as inverse iteration and
     * consistent Neumann problems need. A solution then holds an arbitrary, perhaps huge, multiple of the null vector.
     */
    public BlockTridiagonal<T> allowingSingular() {
        return new BlockTridiagonal<>(matrices.with(matrices.mode().allowingSingular()));
    }

    /** Returns the number of rows of a block. */
    public int blockSize() {
        return matrices.system().blockSize();
    }

    /**
     * Returns factors for many solves, and waits for them.
     *
     * @throws BreakdownException for the first member that fails
     */
    public BlockFactors<T> factor() {
        return new BlockFactors<>(StoredMatrices.factor(matrices), blockSize());
    }

    /** Returns factors for many solves, without waiting for a GPU. {@code status} gets each matrix's outcome. */
    public BlockFactors<T> factor(BatchStatus status) {
        return new BlockFactors<>(StoredMatrices.factor(matrices, status), blockSize());
    }
}
