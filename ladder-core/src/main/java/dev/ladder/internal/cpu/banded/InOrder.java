package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * Band elimination without row exchanges (Golub and Van Loan, Matrix Computations, section 4.3), which is the Thomas
 * algorithm for one subdiagonal. Multipliers are true quotients, so a repeated row leaves an exact zero.
 */
final class InOrder {
    private InOrder() {}

    @Inline
    static int factor(int half, Band band, int from, int to) {
        Memory a = band.memory;
        int width = band.width;
        int plane = band.plane;
        int diagonal = band.diagonal(0);
        // From A(i, j) to A(i + 1, j).
        int down = width - plane;
        boolean pivoted = band.pivoted;
        Value pivot = Value.loadPack(a, diagonal + from);
        for (int at = from; at < to; at += Value.lanes()) {
            int top = diagonal + at;
            pivot = Planes.recall(pivot, a, top, width);
            Value second = Value.loadPack(a, top + down);
            Value third = half == 1 ? second : Value.loadPack(a, top + 2 * down);
            if (pivoted
                    && (exceeds(second, pivot).any()
                            || (half == 2 && exceeds(third, pivot).any()))) {
                return at;
            }
            second = second.dividedBy(pivot);
            second.storePack(a, top + down);
            if (half == 2) {
                third = third.dividedBy(pivot);
                third.storePack(a, top + 2 * down);
                subtract(half, a, top + 2 * plane, down, Value.loadPack(a, top + 2 * plane), second, third)
                        .storePack(a, top + 2 * plane + down);
            }
            pivot = subtract(half, a, top + plane, down, Value.loadPack(a, top + plane), second, third);
            pivot.storePack(a, top + plane + down);
        }
        return to;
    }

    @Inline
    static void forward(int half, Band band, Sides sides, int from, int to) {
        Memory a = band.memory;
        Memory x = sides.memory();
        int start = sides.start();
        int width = sides.width();
        int shift = sides.shiftTo(band);
        int seconds = band.diagonal(-1) + band.width;
        int thirds = band.diagonal(-2) + 2 * band.width;
        Value y = Value.loadPack(x, start + from);
        for (int at = from; at < to; at += Value.lanes()) {
            Value second = Planes.entry(a, seconds, at, shift);
            Value third = half == 1 ? second : Planes.entry(a, thirds, at, shift);
            y = subtract(half, x, start + at, width, Planes.recall(y, x, start + at, width), second, third);
            y.storePack(x, start + at + width);
        }
    }

    static Mask exceeds(Value candidate, Value pivot) {
        return pivot.magnitude().lessThan(candidate.magnitude());
    }

    /** Takes multiples of a column's entry {@code upper} from those below. Returns the next one, for the caller to store. */
    private static Value subtract(int half, Memory memory, int top, int down, Value upper, Value second, Value third) {
        if (half == 2) {
            Value.loadPack(memory, top + 2 * down).minusProduct(third, upper).storePack(memory, top + 2 * down);
        }
        return Value.loadPack(memory, top + down).minusProduct(second, upper);
    }
}
