package dev.ladder.powsybl;

import com.powsybl.math.matrix.Matrix;
import com.powsybl.math.matrix.MatrixFactory;

/**
 * Makes sparse matrices that Ladder factors, on the calling thread and without native code. The factory is thread-safe;
 * its matrices are not. Their failures are {@link com.powsybl.math.matrix.MatrixException}s.
 *
 * {@snippet :
 * LoadFlow.Runner loadFlow = new LoadFlow.Runner(new OpenLoadFlowProvider(new LadderMatrixFactory()));
 * }
 */
public final class LadderMatrixFactory implements MatrixFactory {
    /** Makes a factory. */
    public LadderMatrixFactory() {}

    @Override
    public Matrix create(int rowCount, int columnCount, int estimatedValueCount) {
        return new SlotMatrix(rowCount, columnCount, estimatedValueCount);
    }
}
