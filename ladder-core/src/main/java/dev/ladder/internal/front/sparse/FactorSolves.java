package dev.ladder.internal.front.sparse;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.LinearSolver;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.sparse.Reals;
import dev.ladder.internal.cpu.sparse.SparseColumns;
import dev.ladder.internal.front.RightHandSides;
import java.util.Objects;

/** The solves with one matrix's factors, with refinement or without. It checks their arguments. */
public final class FactorSolves<T extends Scalar> implements LinearSolver<T> {
    private static final double[] NO_DOUBLES = {};
    private static final float[] NO_FLOATS = {};

    private final Backend backend;
    private final ElementType<T> type;
    private final int order;
    private final SharedEngine<T> engine;
    private final boolean refined;

    public FactorSolves(Backend backend, ElementType<T> type, int order, SharedEngine<T> engine, boolean refined) {
        this.backend = backend;
        this.type = type;
        this.order = order;
        this.engine = engine;
        this.refined = refined;
    }

    public LinearSolver<T> withRefinement(boolean on) {
        return on == refined ? this : new FactorSolves<>(backend, type, order, engine, on);
    }

    @Override
    public int order() {
        return order;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public ElementType<T> type() {
        return type;
    }

    @Override
    public Layout vectorsLayout() {
        return Layout.vector(order);
    }

    @Override
    public void solveInPlace(double[] x, Transpose transpose) {
        requireUsable(transpose);
        Arguments.array("x", ElementType.FLOAT64, x.length, type, order);
        engine.solveArray(x, NO_FLOATS, transpose, refined);
    }

    @Override
    public void solveInPlace(float[] x, Transpose transpose) {
        requireUsable(transpose);
        Arguments.array("x", ElementType.FLOAT32, x.length, type, order);
        engine.solveArray(NO_DOUBLES, x, transpose, refined);
    }

    @Override
    public void solveInPlace(Buffer<T> x, Transpose transpose) {
        requireUsable(transpose);
        Arguments.writable(backend, "x", x);
        Arguments.type("x", x.type(), type);
        Arguments.length("x", x, order);
        engine.solve(x, transpose, refined);
    }

    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose, BatchStatus status) {
        Buffer<Int32> codes = RightHandSides.check(backend, type, order, 1, x, status);
        int code = Codes.OK;
        try {
            solveInPlace(x, transpose);
        } catch (BreakdownException e) {
            code = Failures.code(e);
        }
        codes.copyFrom(Buffer.wrap(new int[] {code}));
    }

    @Override
    public void solveInPlace(Operand<T> x, Transpose transpose) {
        requireUsable(transpose);
        Arguments.type("x", x.type(), type);
        Arguments.shape("x", x, order, x.layout().columns(), x.count());
        Arguments.writable(backend, "x", x);
        engine.solve(x, transpose, refined);
    }

    public Buffer<T> solveSelected(SparseMatrix<T> rightHandSides, int[] wantedRows, Transpose transpose) {
        SparseColumns b = SparseColumns.of("rightHandSides", rightHandSides, type, order);
        Arguments.indices("wantedRows", wantedRows, order);
        requireUsable(transpose);
        return Reals.buffer(type, engine.solveSelected(b, wantedRows, transpose, refined));
    }

    private void requireUsable(Transpose transpose) {
        Objects.requireNonNull(transpose, "transpose");
        backend.requireOpen();
    }
}
