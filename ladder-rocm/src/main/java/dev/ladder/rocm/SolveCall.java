package dev.ladder.rocm;

import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.internal.log.Description;
import dev.ladder.sparse.CsrFactors;
import java.util.List;

/** csrrf_solve. */
final class SolveCall<T extends Scalar> extends FactorsCall<T> {
    private final int nrhs;
    private final Array<T> b;
    private final int ldb;

    SolveCall(int n, int nrhs, Factors<T> factors, Array<T> b, int ldb) {
        super(n, factors);
        this.nrhs = nrhs;
        this.b = b;
        this.ldb = ldb;
    }

    @Override
    String name() {
        return "csrrf_solve";
    }

    @Override
    List<Array<T>> scalars() {
        return List.of(factors.t().val(), b);
    }

    @Override
    void describe(Description description) {
        describeMode(description
                .flag("n", n)
                .flag("nrhs", nrhs)
                .flag("nnzT", factors.nnzT())
                .flag("ldb", ldb));
    }

    @Override
    void checkSizes() {
        super.checkSizes();
        atLeast("nrhs", nrhs, 0);
        atLeast("ldb", ldb, n);
    }

    @Override
    boolean isEmpty() {
        return n == 0 || nrhs == 0;
    }

    @Override
    int solvedColumns() {
        return nrhs;
    }

    @Override
    void checkPointers(Handle handle) {
        super.checkPointers(handle);
        b.requireIf(!isEmpty(), 1);
    }

    @Override
    void run(Queue queue, ElementType<T> type) {
        CsrFactors<T> bound = bind(type);
        rfinfo().requireSolvable();
        Operand<T> sides = operand(queue, b, type, Layout.matrix(n, nrhs).withLeadingDimension(ldb), 1);
        step("CsrFactors.solveInPlace", () -> bound.solveInPlace(sides));
    }
}
