package dev.ladder.powsybl;

import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixFactory;
import dev.ladder.sparse.SparseOptions;

/**
 * Makes sparse matrices that Ladder factors, on the calling thread and without native code. The factory is thread-safe;
 * its matrices are not. Their failures are {@link com.powsybl.math.matrix.MatrixException}s.
 *
 * {@snippet :
 * LoadFlow.Runner loadFlow = new LoadFlow.Runner(new OpenLoadFlowProvider(new LadderMatrixFactory()));
 * }
 */
public final class LadderMatrixFactory implements MatrixFactory {
    private final SparseOptions options;

    /** Makes a factory whose matrices refuse to be decomposed when they are singular to working precision. */
    public LadderMatrixFactory() {
        this(SparseOptions.defaults());
    }

    /** Makes a factory with options such as {@link SparseOptions#withSingularAllowed}. */
    public LadderMatrixFactory(SparseOptions options) {
        this.options = options;
    }

    @Override
    public Matrix create(int rowCount, int columnCount, int estimatedValueCount) {
        return new SlotMatrix(rowCount, columnCount, estimatedValueCount, options);
    }
}
