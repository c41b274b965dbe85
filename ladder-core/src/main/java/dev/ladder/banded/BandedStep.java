package dev.ladder.banded;

import dev.ladder.BatchStatus;
import dev.ladder.BreakdownException;
import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.front.BatchFailures;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.MatrixSolver;
import dev.ladder.internal.front.Portion;
import dev.ladder.internal.front.RightHandSides;
import dev.ladder.internal.front.Statuses;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The step from x to the x' that solves A x' = B x + c, for banded A and B: a Crank-Nicolson step, a sweep of ADI, or a
 * compact derivative. On the CPU, a group of lines stays in the cache through all steps of a call.
 *
 * {@snippet :
 * BandedStep.of(implicitHalf, explicitHalf).advance(prices, 100);
 * }
 *
 * <p>Each of A, B and c has a member for each member of x, or one for all. A call reads the values that they have then,
 * and treats A as its {@link BandedMatrix#solveInPlace solves} do, with B x + c as the right-hand side. So a line that
 * fails becomes NaN, the others are advanced, and a status has a member for each matrix A. A bare array or buffer has
 * the layout of A's vectors, or of B's if B has more members. Immutable and thread-safe.
 *
 * @param <T> the scalar type
 */
public final class BandedStep<T extends Scalar> {
    private final Matrices<T> a;
    private final Matrices<T> b;
    private final @Nullable Operand<T> c;

    private BandedStep(Matrices<T> a, Matrices<T> b, @Nullable Operand<T> c) {
        this.a = a;
        this.b = b;
        this.c = c;
    }

    /** Returns the step A x' = B x, which runs in A's context. */
    public static <T extends Scalar> BandedStep<T> of(BandedMatrix<T> a, BandedMatrix<T> b) {
        Arguments.type("B", b.type(), a.type());
        if (b.order() != a.order()) {
            throw new IllegalArgumentException("B has order " + b.order() + ", but A has order " + a.order());
        }
        if (a.count() != b.count() && a.count() != 1 && b.count() != 1) {
            throw new IllegalArgumentException("there are " + a.count() + " matrices A and " + b.count()
                    + " matrices B, but there must be as many of each, or one for all");
        }
        return new BandedStep<>(a.description(), b.description(), null);
    }

    /** Returns the step with this c, in the place of any earlier one. It has as many columns as x will have. */
    public BandedStep<T> withSource(Operand<T> source) {
        Arguments.type("c", source.type(), a.type());
        Arguments.shape("c", source, a.order(), source.layout().columns(), source.count());
        return new BandedStep<>(a, b, source);
    }

    /** The same for a bare buffer. */
    public BandedStep<T> withSource(Buffer<T> source) {
        return withSource(Arguments.asVectors("c", source, vectorsLayout()));
    }

    /**
     * Takes so many steps in place.
     *
     * @throws BreakdownException for the first matrix that fails
     */
    public void advance(double[] x, int steps) {
        RightHandSides.solveFromHost(a.backend(), Buffer.wrap(a.type(), x), lines -> advance(lines, steps));
    }

    /** The same in single precision. */
    public void advance(float[] x, int steps) {
        RightHandSides.solveFromHost(a.backend(), Buffer.wrap(a.type(), x), lines -> advance(lines, steps));
    }

    /** The same for a bare buffer. */
    public void advance(Buffer<T> x, int steps) {
        advance(Arguments.asVectors("x", x, vectorsLayout()), steps);
    }

    /** The same for each column of each member. */
    public void advance(Operand<T> x, int steps) {
        runOrThrow(x, null, steps);
    }

    /**
     * Takes so many steps in place without waiting for a GPU, and reports on each matrix A in the status. A line that is
     * inaccurate before the last step counts as not finite.
     */
    public void advance(Operand<T> x, int steps, BatchStatus status) {
        run(x, null, steps, status, false);
    }

    /**
     * Takes one step from x, which stays as it is, to a result of its shape, in any layout.
     *
     * @throws BreakdownException for the first matrix that fails
     */
    public void apply(Operand<T> x, Operand<T> result) {
        runOrThrow(x, result, 1);
    }

    /** The same without waiting for a GPU, with a report on each matrix A in the status. */
    public void apply(Operand<T> x, Operand<T> result, BatchStatus status) {
        run(x, result, 1, status, false);
    }

    private Layout vectorsLayout() {
        return (a.count() == 1 && b.count() != 1 ? b : a).vectorsLayout();
    }

    private void runOrThrow(Operand<T> x, @Nullable Operand<T> result, int steps) {
        Backend backend = a.backend();
        try (BatchStatus status = Statuses.allocate(backend, a.count())) {
            run(x, result, steps, status, true);
            if (!status.allSucceeded()) {
                throw BatchFailures.ofSolve(backend, status, a.mode(), result == null ? x : result);
            }
        }
    }

    /** Works in place if there is no result. */
    private void run(Operand<T> x, @Nullable Operand<T> result, int steps, BatchStatus status, boolean mayWait) {
        Backend backend = a.backend();
        Arguments.atLeast("steps", steps, 0);
        b.backend().requireOpen();
        Operand<T> written = result == null ? x : result;
        String name = result == null ? "x" : "result";
        Buffer<Int32> codes = Statuses.codes(backend, status, a.count());
        MatrixSolver.requireProduct(backend, a, x, name, written);
        MatrixSolver.requireProduct(backend, b, x, name, written);
        MatrixSolver.requireReadable(backend, a, codes);
        MatrixSolver.requireReadable(backend, b, codes);
        Statuses.requireApart(codes, "x", x);
        if (result != null) {
            Arguments.disjoint(name, result, "x", x);
            Statuses.requireApart(codes, name, result);
        }
        if (c != null) {
            Arguments.shape("c", c, a.order(), x.layout().columns(), c.count() == 1 ? 1 : x.count());
            Copies.requireReadable(backend, "c", c);
            Arguments.disjoint(name, written, "c", c);
            Statuses.requireApart(codes, "c", c);
        }
        if (x.isEmpty() || steps == 0) {
            Statuses.clear(codes);
        } else {
            reachAndRun(backend, x, result, steps, codes, mayWait);
        }
    }

    private void reachAndRun(
            Backend backend,
            Operand<T> x,
            @Nullable Operand<T> result,
            int steps,
            Buffer<Int32> codes,
            boolean mayWait) {
        Operand<T> written = result == null ? x : result;
        List<Operand<T>> inputs = new ArrayList<>(a.operands());
        inputs.addAll(b.operands());
        if (c != null) {
            inputs.add(c);
        }
        if (result != null) {
            inputs.add(x);
        }
        if (Copies.isReachable(backend, written) && Copies.areReachable(backend, inputs)) {
            new Stepping<>(backend, a, b, c, x, result, steps).run(codes, mayWait);
            return;
        }
        Portion.forEach(backend, written, inputs, codes, 1, portion -> {
            Operand<T> lines = portion.of(x);
            Operand<T> room = result == null ? null : portion.roomFor(result);
            Operand<T> source = c == null ? null : portion.of(c);
            new Stepping<>(backend, portion.of(a), portion.of(b), source, lines, room, steps)
                    .run(portion.codes(), mayWait);
            portion.store(room == null ? lines : room, written);
        });
    }
}
