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
import dev.ladder.internal.front.Copies;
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

    private static final int LEAST_MEMBERS = 16;

    /** Fewer steps do not repay gathering lines that lie side by side into narrow groups. */
    private static final int MANY_STEPS = 5;

    void run(Buffer<Int32> codes) {
        if (codes.isOnDevice()) {
            multiplyAndSolve(codes);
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
        BitSet done = fuse();
        int left = x.count() - done.cardinality();
        long entries = (long) a.order() * (a.operands().size() + b.operands().size());
        int most = (int) Math.max(ENTRIES_AT_ONCE / entries, entries < ENTRIES_AT_ONCE ? LEAST_MEMBERS : 1);
        if (left == x.count() && (steps == 1 || left <= most)) {
            int[] outcomes = new int[a.count()];
            multiplyAndSolve(Buffer.wrap(outcomes));
            for (int member = 0; member < outcomes.length; member++) {
                report(codes, member, outcomes[member]);
            }
            return;
        }
        for (int member = done.nextClearBit(0); left > 0; left -= most) {
            int[] members = new int[Math.min(left, most)];
            for (int k = 0; k < members.length; k++, member = done.nextClearBit(member + 1)) {
                members[k] = member;
            }
            advanceCopies(members, codes);
        }
    }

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

    private void advanceCopies(int[] members, Memory codes) {
        try (Copies copies = new Copies(backend)) {
            Operand<T> lines = gather(x, members, copies);
            Matrices<T> implicit = gather(a, members, copies);
            Operand<T> source = c == null || c.count() == 1 ? c : gather(c, members, copies);
            int[] outcomes = new int[implicit.count()];
            new Stepping<>(backend, implicit, gather(b, members, copies), source, lines, null, steps)
                    .multiplyAndSolve(Buffer.wrap(outcomes));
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
    private void multiplyAndSolve(Buffer<Int32> codes) {
        try (Copies copies = new Copies(backend);
                Recycler memory = new Recycler();
                KernelFactors<T> factors = steps == 1 ? null : a.copied(copies).factor(backend, codes, memory)) {
            List<Strand<T>> strands = Strands.of(b);
            Operand<T> spare = result == null ? copies.of(x) : x;
            for (int left = steps; left > 0; left--) {
                Operand<T> next = left % 2 == 1 ? written() : spare;
                backend.products().multiply(strands, left % 2 == 1 ? spare : x, c, next);
                if (factors == null) {
                    a.solve(backend, next, codes);
                } else {
                    factors.solve(next, codes);
                }
            }
        }
    }
}
