package dev.ladder.internal.cpu.product;

import dev.ladder.data.Operand;
import dev.ladder.internal.backend.ProductKernels.Strand;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.memory.Memory;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the lines of y = B x + c that will not do as right-hand sides for A, because of the units of their rows. A line
 * is lost if a sum has overflowed, or if it is below the normal range, a term of it has underflowed, and the row of A
 * is so small that a solve would magnify the error.
 */
public record RangeCheck<T>(List<Strand<T>> a, List<Strand<T>> b) {
    /** Under a row of A this large, an underflow costs x' little more than it would cost x' itself. */
    private static final double HARMLESS_ROW = 1.0 / 16;

    /** Takes members of one column. Returns the lost ones, and makes them zero, so that they fail no solve. */
    public BitSet clearLost(Operand<T> x, Operand<T> y) {
        double tiny = y.type().isSinglePrecision() ? Float.MIN_NORMAL : Double.MIN_NORMAL;
        BitSet lost = withAbnormalEntries(y, tiny);
        for (int member = lost.nextSetBit(0); member >= 0; member = lost.nextSetBit(member + 1)) {
            LineView sums = LineView.of(y, member, 0);
            if (isLost(member, LineView.of(x, member, 0), sums, y.layout().rows(), tiny)) {
                for (int row = 0; row < y.layout().rows(); row++) {
                    sums.set(row, 0, 0);
                }
            } else {
                lost.clear(member);
            }
        }
        return lost;
    }

    /** Reads y in the order of its memory. */
    private static BitSet withAbnormalEntries(Operand<?> y, double tiny) {
        BitSet members = new BitSet();
        Lines lines = new Lines.Members(y, 0);
        int order = y.layout().rows();
        int first = 0;
        while (first < y.count()) {
            int run = Math.min(lines.run(first), y.count() - first);
            boolean across = run > 1 && Math.abs(lines.lineStep()) < Math.abs(lines.rowStep());
            Memory memory = Operands.memory(y, first);
            int parts = y.type().parts();
            long start = y.offset(first) * parts;
            long inner = (across ? lines.lineStep() : lines.rowStep()) * parts;
            long outer = (across ? lines.rowStep() : lines.lineStep()) * parts;
            for (int j = 0; j < (across ? order : run); j++) {
                LineView view = new LineView(memory, start + j * outer, inner, parts == 2);
                int length = across ? run : order;
                for (int i = nextAbnormal(view, 0, length, tiny); i < length; ) {
                    members.set(first + (across ? i : j));
                    i = across ? nextAbnormal(view, i + 1, length, tiny) : length;
                }
            }
            first += run;
        }
        return members;
    }

    private static int nextAbnormal(LineView view, int from, int to, double tiny) {
        for (int i = from; i < to; i++) {
            double size = view.size(i);
            if (!(size >= tiny && size < Double.POSITIVE_INFINITY)) {
                return i;
            }
        }
        return to;
    }

    private boolean isLost(int member, LineView x, LineView y, int order, double tiny) {
        LineView[] left = LineView.of(a, member);
        LineView[] right = LineView.of(b, member);
        boolean lost = false;
        for (int row = nextAbnormal(y, 0, order, tiny); row < order; row = nextAbnormal(y, row + 1, order, tiny)) {
            if (!Double.isFinite(x.size(row))) {
                return false;
            }
            lost = lost || !(y.size(row) < tiny) || (isSmall(left, row) && underflows(right, x, row, tiny));
        }
        return lost;
    }

    private boolean isSmall(LineView[] entries, int row) {
        for (int s = 0; s < entries.length; s++) {
            Strand<T> strand = a.get(s);
            if (strand.reaches(row) && entries[s].size(row - strand.row()) >= HARMLESS_ROW) {
                return false;
            }
        }
        return true;
    }

    private boolean underflows(LineView[] entries, LineView x, int row, double tiny) {
        for (int s = 0; s < entries.length; s++) {
            Strand<T> strand = b.get(s);
            int k = row - strand.row();
            double unknown = strand.reaches(row) ? x.size(strand.column() + k) : 0;
            if (unknown > 0 && entries[s].size(k) > 0 && unknown * entries[s].size(k) < tiny) {
                return true;
            }
        }
        return false;
    }
}
