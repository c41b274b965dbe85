package dev.ladder.powsybl;

import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixException;
import com.powsybl.math.matrix.MatrixFactory;
import dev.ladder.sparse.SparseOptions;
import java.util.Objects;

/**
 * Makes sparse matrices that Ladder factors, on the calling thread and without native code. The factory is thread-safe;
 * its matrices are not. Their failures are {@link MatrixException}s.
 *
 * <p>It keeps the analyses and factors of a few closed decompositions, for later matrices of the same pattern or nearly
 * so. Keep one factory for many runs to gain from that, or make one for each run if the last bits must repeat.
 *
 * {@snippet :
 * LoadFlow.Runner loadFlow = new LoadFlow.Runner(new OpenLoadFlowProvider(new LadderMatrixFactory()));
 * }
 */
public final class LadderMatrixFactory implements MatrixFactory {
    private static final String NEWTON_KRYLOV = "com.powsybl.openloadflow.ac.solver.NewtonKrylov";
    private static final int CALLERS_SEARCHED = 8;

    private final FrameCache cache;

    /** Makes a factory whose matrices refuse to be decomposed when they are singular to working precision. */
    public LadderMatrixFactory() {
        this(SparseOptions.defaults());
    }

    /** Makes a factory with options such as {@link SparseOptions#withSingularAllowed}. */
    public LadderMatrixFactory(SparseOptions options) {
        cache = new FrameCache(Objects.requireNonNull(options, "options"));
    }

    @Override
    public Matrix create(int rowCount, int columnCount, int estimatedValueCount) {
        // That solver casts the matrix at once, and only the stack tells a factory who is asking.
        boolean forNewtonKrylov = StackWalker.getInstance()
                .walk(callers -> callers.limit(CALLERS_SEARCHED)
                        .anyMatch(caller -> caller.getClassName().equals(NEWTON_KRYLOV)));
        if (forNewtonKrylov) {
            throw new MatrixException(
                    "the Newton-Krylov solver works only on PowSyBl's native matrices: set acSolverType"
                            + " to NEWTON_RAPHSON, or use SparseMatrixFactory in place of LadderMatrixFactory");
        }
        return new SlotMatrix(rowCount, columnCount, estimatedValueCount, cache);
    }
}
