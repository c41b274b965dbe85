package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Mask;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * Band elimination with partial pivoting (Golub and Van Loan, Matrix Computations, section 4.3), in which each lane
 * exchanges rows by blending. A lane that exchanges none rounds as in {@link InOrder}.
 *
 * <p>A lower row takes over only if its entry is larger both outright and as a share of its row's largest. Size alone
 * would promote a row that is merely scaled up, such as a penalty row, whose multiples then swamp the others. Either
 * way, each multiplier is at most 1, or its update is no larger than the row that it updates.
 */
final class Exchanging {
    private Exchanging() {}

    @Inline
    static void factor(int half, Band band, int from, int to) {
        Memory a = band.memory;
        int plane = band.plane;
        int diagonal = band.diagonal(0);
        int exchanges = band.exchanges();
        int down = band.width - plane;
        // The steps in order left no fill in the row at which they stopped.
        int firstRowEnd = band.firstExchange + band.width;
        Value zero = Value.constant(0);
        for (int at = from; at < to; at += Value.lanes()) {
            int top = diagonal + at;
            int last = top + 2 * half * plane;
            zero.storePack(a, last);
            if (half == 2) {
                zero.storePack(a, last + down);
                if (at < firstRowEnd) {
                    zero.storePack(a, last - plane);
                }
            }
            Value first = Value.loadPack(a, top);
            Value second = Value.loadPack(a, top + down);
            Value third = half == 1 ? zero : Value.loadPack(a, top + 2 * down);
            Real firstShare = share(half, a, top, plane);
            Real secondShare = share(half, a, top + down, plane);
            Mask takeSecond = beats(second, secondShare, first, firstShare);
            Value pivot = first.blend(second, takeSecond);
            Real distance = Real.of(0).blend(Real.of(1), takeSecond);
            Mask takeThird = takeSecond;
            if (half == 2) {
                takeThird = beats(
                        third, share(half, a, top + 2 * down, plane), pivot, firstShare.blend(secondShare, takeSecond));
                takeSecond = takeSecond.and(takeThird.not());
                pivot = pivot.blend(third, takeThird);
                distance = distance.blend(Real.of(2), takeThird);
                third = third.blend(first, takeThird).dividedBy(pivot);
                third.storePack(a, top + 2 * down);
            }
            second = second.blend(first, takeSecond).dividedBy(pivot);
            second.storePack(a, top + down);
            pivot.storePack(a, top);
            Value.of(distance, distance).storePack(a, exchanges + at);

            if (half == 2) {
                update(half, a, top + 3 * plane, down, takeSecond, takeThird, second, third);
                update(half, a, top + 4 * plane, down, takeSecond, takeThird, second, third);
            }
            update(half, a, top + plane, down, takeSecond, takeThird, second, third);
            update(half, a, top + 2 * plane, down, takeSecond, takeThird, second, third);
        }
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
        int exchanges = band.exchanges();
        for (int at = from; at < to; at += Value.lanes()) {
            Real distance = Planes.entry(a, exchanges, at, shift).re();
            Value second = Planes.entry(a, seconds, at, shift);
            Value third = half == 1 ? second : Planes.entry(a, thirds, at, shift);
            Mask takeSecond = distance.equalTo(Real.of(1));
            Mask takeThird = distance.equalTo(Real.of(2));
            update(half, x, start + at, width, takeSecond, takeThird, second, third);
        }
    }

    private static Mask beats(Value candidate, Real candidateShare, Value pivot, Real pivotShare) {
        return InOrder.exceeds(candidate, pivot)
                .and(pivotShare.lessThan(candidateShare).or(pivot.isZero()));
    }

    /** Returns the size of a row's leading entry over that of its largest. */
    private static Real share(int half, Memory memory, int leading, int plane) {
        Real size = Value.loadPack(memory, leading).magnitude();
        Real largest = larger(larger(size, memory, leading + plane), memory, leading + 2 * plane);
        if (half == 2) {
            largest = larger(larger(largest, memory, leading + 3 * plane), memory, leading + 4 * plane);
        }
        return size.dividedBy(largest);
    }

    private static Real larger(Real size, Memory memory, int at) {
        return size.larger(Value.loadPack(memory, at).magnitude());
    }

    /** In one column, brings the pivot row's entry to the top, and takes its multiples from the entries below. */
    private static void update(
            int half, Memory memory, int top, int down, Mask takeSecond, Mask takeThird, Value second, Value third) {
        Value upper = Value.loadPack(memory, top);
        Value middle = Value.loadPack(memory, top + down);
        Value chosen = upper.blend(middle, takeSecond);
        if (half == 2) {
            Value lower = Value.loadPack(memory, top + 2 * down);
            chosen = chosen.blend(lower, takeThird);
            lower.blend(upper, takeThird).minusProduct(third, chosen).storePack(memory, top + 2 * down);
        }
        middle.blend(upper, takeSecond).minusProduct(second, chosen).storePack(memory, top + down);
        chosen.storePack(memory, top);
    }
}
