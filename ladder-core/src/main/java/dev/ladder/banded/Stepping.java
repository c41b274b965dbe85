package dev.ladder.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.KernelFactors;
import dev.ladder.internal.backend.ProductKernels.Strand;
import dev.ladder.internal.backend.Recycler;
import dev.ladder.internal.cpu.product.RangeCheck;
import dev.ladder.internal.front.Copies;
import dev.ladder.internal.front.Leftovers;
import dev.ladder.internal.front.Matrices;
import dev.ladder.internal.front.Statuses;
import dev.ladder.internal.memory.Memory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One checked call of a {@link BandedStep}, in place if there is no result. The back end's fused kernel takes the lines
 * that it can vouch for. The others take a product and a solve in turn.
 *
 * <p>B x + c can be out of range where x and x' are not, but not with {@link ScaledRows}. A GPU always takes those,
 * because the host does not wait to learn whether it must. The CPU takes them for a line whose step has lost digits without.
 */
record Stepping<T extends Scalar>(
        Backend backend,
        Matrices<T> a,
        Matrices<T> b,
        @Nullable Operand<T> c,
        Operand<T> x,
        @Nullable Operand<T> result,
        int steps) {
    /** The host takes about so many entries of the matrices through all steps together, or the few members that fill its lanes. */
    private static final int ENTRIES_AT_ONCE = 1 << 17;

    /** Fewer steps do not repay gathering lines that lie side by side into narrow groups. */
    private static final int MANY_STEPS = 5;

    /** A device's fused kernel takes all lines or none, so it serves only a call that may wait to learn which. */
    void run(Buffer<Int32> codes, boolean mayWait) {
        if (codes.isOnDevice()) {
            if (!mayWait || !fuseOnDevice(codes)) {
                multiplyAndSolve(codes, true);
            }
            return;
        }
        Statuses.clear(codes);
        if (x.layout().columns() == 1) {
            runOnHost((Memory) codes);
            return;
        }
        for (int column = 0; column < (x.count() == 1 ? 1 : x.layout().columns()); column++) {
            Operand<T> source = c == null ? null : lines(c, column);
            new Stepping<>(
                            backend,
                            a,
                            b,
                            source,
                            lines(x, column),
                            result == null ? null : lines(result, column),
                            steps)
                    .runOnHost((Memory) codes);
        }
    }

    private boolean fuseOnDevice(Buffer<Int32> codes) {
        if (!(a instanceof BandedMatrices<T> implicit && b instanceof BandedMatrices<T> explicit)
                || Math.max(
                                implicit.diagonals().halfBandwidth(),
                                explicit.diagonals().halfBandwidth())
                        > 1
                || implicit.periodic() != explicit.periodic()) {
            return false;
        }
        try (Copies copies = new Copies(backend)) {
            BandedKernels.TridiagonalStep<T> step = new BandedKernels.TridiagonalStep<>(
                    implicit.padded(backend, copies, false).system(),
                    implicit.isTransposed(),
                    explicit.padded(backend, copies, false).system(),
                    explicit.isTransposed(),
                    c,
                    x,
                    written(),
                    steps);
            return backend.banded().stepAll(step, codes);
        }
    }

    /** Returns one column of each member or, if x has one member, all columns as members. */
    private Operand<T> lines(Operand<T> operand, int column) {
        Layout layout = operand.layout();
        if (x.count() > 1) {
            return Copies.view(operand, column * layout.leadingDimension(), layout.rows(), layout.increment(), 1, 0);
        }
        Layout first = Layout.vector(layout.rows()).withIncrement(layout.increment());
        return operand.buffer(0)
                .as(first.withOffset(operand.offset(0)).batched(layout.columns(), layout.leadingDimension()));
    }

    /** Takes members of one column, and adds their outcomes to the codes. */
    private void runOnHost(Memory codes) {
        Layout layout = x.layout();
        if (steps > 1 && steps < MANY_STEPS && layout.batchAxes() > 0 && layout.batchStride(0) == 1) {
            for (int step = 0; step < steps; step++) {
                new Stepping<>(backend, a, b, c, x, null, 1).runOnHost(codes);
            }
            return;
        }
        BitSet left = fuse();
        left.flip(0, x.count());
        if (left.isEmpty()) {
            return;
        }
        if (left.cardinality() == x.count() && (steps == 1 || x.count() <= membersAtOnce())) {
            int[] outcomes = new int[a.count()];
            multiplyAndSolve(Buffer.wrap(outcomes), false);
            for (int member = 0; member < outcomes.length; member++) {
                report(codes, member, outcomes[member]);
            }
        } else {
            advanceCopies(left, codes, false);
        }
    }

    private int membersAtOnce() {
        long entries = (long) a.order() * (a.operands().size() + b.operands().size());
        return Leftovers.atOnce(entries, ENTRIES_AT_ONCE);
    }

    /** Returns the lines that are done. */
    private BitSet fuse() {
        if (!(a instanceof BandedMatrices<T> narrow) || narrow.needsFolding()) {
            return new BitSet();
        }
        Operand<T> source = c == null || c.count() > 1
                ? c
                : c.buffer(0).as(Copies.member(c, 0).layout().batched(x.count(), 0));
        return backend.banded()
                .stepInOrder(new BandedKernels.Step<>(
                        narrow.system(), narrow.isTransposed(), Strands.of(b), source, x, written(), steps));
    }

    private void advanceCopies(BitSet members, Memory codes, boolean scaled) {
        for (int[] part : Leftovers.inParts(members, membersAtOnce())) {
            advanceCopies(part, codes, scaled);
        }
    }

    private void advanceCopies(int[] members, Memory codes, boolean scaled) {
        try (Copies copies = new Copies(backend)) {
            Operand<T> lines = gather(x, members, copies);
            Matrices<T> implicit = gather(a, members, copies);
            Operand<T> source = c == null || c.count() == 1 ? c : gather(c, members, copies);
            int[] outcomes = new int[implicit.count()];
            new Stepping<>(backend, implicit, gather(b, members, copies), source, lines, null, steps)
                    .multiplyAndSolve(Buffer.wrap(outcomes), scaled);
            for (int k = 0; k < members.length; k++) {
                backend.copy(Copies.member(lines, k), Copies.member(written(), members[k]), false);
            }
            for (int k = 0; k < outcomes.length; k++) {
                report(codes, a.count() == 1 ? 0 : members[k], outcomes[k]);
            }
        }
    }

    private Matrices<T> gather(Matrices<T> matrices, int[] members, Copies copies) {
        if (matrices.count() == 1) {
            return matrices;
        }
        List<Operand<T>> diagonals = new ArrayList<>();
        for (Operand<T> diagonal : matrices.operands()) {
            diagonals.add(gather(diagonal, members, copies));
        }
        return matrices.over(backend, diagonals);
    }

    private Operand<T> gather(Operand<T> operand, int[] members, Copies copies) {
        Operand<T> copy = copies.zeros(operand.type(), operand.layout().rows(), 1, members.length);
        for (int k = 0; k < members.length && !copy.isEmpty(); k++) {
            backend.copy(Copies.member(operand, members[k]), Copies.member(copy, k), false);
        }
        return copy;
    }

    private static void report(Memory codes, int member, int code) {
        codes.setInteger(member, Codes.worse(codes.integer(member), code));
    }

    private Operand<T> written() {
        return result == null ? x : result;
    }

    /** Steps to and fro between x and a spare. A line that fails stays NaN, so the last solve's codes tell of all. */
    private void multiplyAndSolve(Buffer<Int32> codes, boolean scaled) {
        try (Copies copies = new Copies(backend)) {
            if (scaled) {
                ScaledRows<T> rows = ScaledRows.of(backend, a, copies);
                multiplyAndSolve(rows.matrices(), rows.exponents(), copies, codes);
            } else {
                multiplyAndSolve(steps == 1 ? a : a.copied(copies), null, copies, codes);
            }
        }
    }

    /** Takes A with the exponents by which its rows are scaled. Without any, the codes are on the host. */
    private void multiplyAndSolve(
            Matrices<T> implicit, @Nullable Operand<T> exponents, Copies copies, Buffer<Int32> codes) {
        try (Recycler memory = new Recycler();
                KernelFactors<T> factors = steps == 1 ? null : implicit.factor(backend, codes, memory)) {
            List<Strand<T>> strands = Strands.of(b);
            RangeCheck<T> check = exponents == null ? new RangeCheck<>(Strands.of(a), strands) : null;
            Operand<T> spare = result == null ? copies.of(x) : x;
            for (int left = steps; left > 0; left--) {
                Operand<T> last = left % 2 == 1 ? spare : x;
                Operand<T> next = left % 2 == 1 ? written() : spare;
                if (exponents == null) {
                    backend.products().multiply(strands, last, c, next);
                } else {
                    backend.products().multiplyScaled(strands, last, c, exponents, next);
                }
                BitSet lost = check == null ? new BitSet() : check.clearLost(last, next);
                if (factors == null) {
                    implicit.solve(backend, next, codes);
                } else {
                    factors.solve(next, codes);
                }
                if (!lost.isEmpty()) {
                    new Stepping<>(backend, a, b, c, last, next, 1).advanceCopies(lost, (Memory) codes, true);
                }
            }
        }
    }
}
