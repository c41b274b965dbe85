package dev.ladder.internal.cpu.block.dense;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/**
 * Steps on a square of up to 4 x 4 packs. Each loads the square in straight-line code, where the JIT compiler merges
 * the bounds checks, and then applies it to the columns of a block. A square ends where its block does; beyond that,
 * its corner is loaded again and not used.
 */
final class SquareSteps {
    static final int SIDE = 4;

    private SquareSteps() {}

    /** Returns the side of a square that has {@code room} to the block's edge, as a constant where that is possible. */
    @Inline
    private static int extent(int size, int room) {
        return size <= SIDE ? size : size % SIDE == 0 ? SIDE : Math.min(room, SIDE);
    }

    @Inline
    static int leadingDimension(int size) {
        return size * Value.lanes();
    }

    /**
     * c = c - a b, for the squares of a that run on from entry (row, term) in a direction, which is 1 or -1, over so many
     * terms. The loops end on equality, which keeps the JIT compiler from hoisting each bounds check on its own.
     */
    @Inline
    static void subtractProduct(
            int size, int direction, BlockCursor c, BlockCursor a, BlockCursor b, int row, int term, int count) {
        int rows = extent(size, direction > 0 ? size - row : row + 1);
        int down = direction * Value.lanes();
        int across = direction * leadingDimension(size);
        Memory as = a.memory;
        Memory xs = c.memory;
        int corner = a.at + row * Value.lanes() + term * leadingDimension(size);
        int beyond = corner + ((count + SIDE - 1) & -SIDE) * across;
        int lastTerms = extent(size, ((count - 1) & (SIDE - 1)) + 1);
        int ld = c.ld;
        int at = c.at + row * Value.lanes();
        int toB = b.at + term * Value.lanes() - at;
        int end = at + c.columns * ld;
        do {
            Value c0 = Value.loadPack(xs, at);
            Value c3 = Value.loadPack(xs, rows > 3 ? at + 3 * down : at);
            Value c1 = Value.loadPack(xs, rows > 1 ? at + down : at);
            Value c2 = Value.loadPack(xs, rows > 2 ? at + 2 * down : at);
            int aAt = corner;
            int bAt = at + toB;
            do {
                int terms = size < SIDE || (size % SIDE != 0 && aAt + SIDE * across == beyond) ? lastTerms : SIDE;
                Value b0 = EntrySteps.negated(Value.loadPack(xs, bAt));
                Value b3 = EntrySteps.negated(Value.loadPack(xs, terms > 3 ? bAt + 3 * down : bAt));
                Value b1 = EntrySteps.negated(Value.loadPack(xs, terms > 1 ? bAt + down : bAt));
                Value b2 = EntrySteps.negated(Value.loadPack(xs, terms > 2 ? bAt + 2 * down : bAt));
                c0 = addTerms(c0, as, aAt, across, terms, b0, b1, b2, b3);
                if (rows > 1) {
                    c1 = addTerms(c1, as, aAt + down, across, terms, b0, b1, b2, b3);
                }
                if (rows > 2) {
                    c2 = addTerms(c2, as, aAt + 2 * down, across, terms, b0, b1, b2, b3);
                }
                if (rows > 3) {
                    c3 = addTerms(c3, as, aAt + 3 * down, across, terms, b0, b1, b2, b3);
                }
                aAt += SIDE * across;
                bAt += SIDE * down;
            } while (aAt != beyond);
            c0.storePack(xs, at);
            if (rows > 1) {
                c1.storePack(xs, at + down);
            }
            if (rows > 2) {
                c2.storePack(xs, at + 2 * down);
            }
            if (rows > 3) {
                c3.storePack(xs, at + 3 * down);
            }
            at += ld;
        } while (at != end);
    }

    private static Value addTerms(
            Value c, Memory as, int row, int across, int terms, Value b0, Value b1, Value b2, Value b3) {
        Value sum = plus(c, Value.loadPack(as, row), b0);
        if (terms > 1) {
            sum = plus(sum, Value.loadPack(as, row + across), b1);
        }
        if (terms > 2) {
            sum = plus(sum, Value.loadPack(as, row + 2 * across), b2);
        }
        if (terms > 3) {
            sum = plus(sum, Value.loadPack(as, row + 3 * across), b3);
        }
        return sum;
    }

    /** Returns c + a b. A real product is the same either way round, and only its second factor can stay in memory. */
    private static Value plus(Value c, Value a, Value b) {
        return Value.parts() == 1 ? c.plusProduct(b, a) : c.plusProduct(a, b);
    }

    /** Forward substitution with the triangle of L from entry (top, top) down. */
    @Inline
    static void solveLower(int size, BlockCursor lu, BlockCursor x, int top) {
        int rows = extent(size, size - top);
        if (rows == 1) {
            return;
        }
        int down = Value.lanes();
        int across = leadingDimension(size);
        int corner = lu.at + top * (down + across);
        Memory ls = lu.memory;
        Value l10 = EntrySteps.negated(Value.loadPack(ls, corner + down));
        Value l32 = EntrySteps.negated(Value.loadPack(ls, rows > 3 ? corner + 3 * down + 2 * across : corner));
        Value l20 = EntrySteps.negated(Value.loadPack(ls, rows > 2 ? corner + 2 * down : corner));
        Value l21 = EntrySteps.negated(Value.loadPack(ls, rows > 2 ? corner + 2 * down + across : corner));
        Value l30 = EntrySteps.negated(Value.loadPack(ls, rows > 3 ? corner + 3 * down : corner));
        Value l31 = EntrySteps.negated(Value.loadPack(ls, rows > 3 ? corner + 3 * down + across : corner));
        Memory xs = x.memory;
        int ld = x.ld;
        int at = x.at + top * down;
        int end = at + x.columns * ld;
        do {
            Value x0 = Value.loadPack(xs, at);
            Value x3 = Value.loadPack(xs, rows > 3 ? at + 3 * down : at);
            Value x1 = Value.loadPack(xs, at + down).plusProduct(l10, x0);
            x1.storePack(xs, at + down);
            if (rows > 2) {
                Value x2 =
                        Value.loadPack(xs, at + 2 * down).plusProduct(l20, x0).plusProduct(l21, x1);
                x2.storePack(xs, at + 2 * down);
                if (rows > 3) {
                    x3.plusProduct(l30, x0)
                            .plusProduct(l31, x1)
                            .plusProduct(l32, x2)
                            .storePack(xs, at + 3 * down);
                }
            }
            at += ld;
        } while (at < end);
    }

    /** Back substitution with the triangle of U from entry (bottom, bottom) up. */
    @Inline
    static void solveUpper(int size, BlockCursor lu, BlockCursor x, int bottom) {
        int corner = lu.at + bottom * (Value.lanes() + leadingDimension(size));
        int first = x.at + bottom * Value.lanes();
        substitute(size, -1, extent(size, bottom + 1), lu.memory, corner, x.memory, first, x.ld, x.columns);
    }

    /** Turns four columns into multipliers from row {@code top} down, by the triangle of U from entry (left, left) on. */
    @Inline
    static void makeMultipliers(int size, BlockCursor lu, int left, int top) {
        int corner = lu.at + left * (Value.lanes() + leadingDimension(size));
        int first = lu.at + top * Value.lanes() + left * leadingDimension(size);
        substitute(size, 1, SIDE, lu.memory, corner, lu.memory, first, Value.lanes(), size - top);
    }

    /**
     * Solves U x = b for columns if the direction is -1, and x U = b for rows if it is 1. Equations and unknowns count
     * from U's corner. There are {@code count} vectors, {@code step} apart.
     */
    @Inline
    private static void substitute(
            int size, int direction, int order, Memory us, int corner, Memory xs, int first, int step, int count) {
        int equation = direction > 0 ? leadingDimension(size) : -Value.lanes();
        int unknown = direction > 0 ? Value.lanes() : -leadingDimension(size);
        Value u00 = Value.loadPack(us, corner);
        Value u33 = Value.loadPack(us, order > 3 ? corner + 3 * (equation + unknown) : corner);
        Value u11 = Value.loadPack(us, order > 1 ? corner + equation + unknown : corner);
        Value u22 = Value.loadPack(us, order > 2 ? corner + 2 * (equation + unknown) : corner);
        Value u10 = EntrySteps.negated(Value.loadPack(us, order > 1 ? corner + equation : corner));
        Value u20 = EntrySteps.negated(Value.loadPack(us, order > 2 ? corner + 2 * equation : corner));
        Value u21 = EntrySteps.negated(Value.loadPack(us, order > 2 ? corner + 2 * equation + unknown : corner));
        Value u30 = EntrySteps.negated(Value.loadPack(us, order > 3 ? corner + 3 * equation : corner));
        Value u31 = EntrySteps.negated(Value.loadPack(us, order > 3 ? corner + 3 * equation + unknown : corner));
        Value u32 = EntrySteps.negated(Value.loadPack(us, order > 3 ? corner + 3 * equation + 2 * unknown : corner));
        Value r0 = u00.reciprocal();
        Value r1 = u11.reciprocal();
        Value r2 = u22.reciprocal();
        Value r3 = u33.reciprocal();
        u00 = EntrySteps.negated(u00);
        u11 = EntrySteps.negated(u11);
        u22 = EntrySteps.negated(u22);
        u33 = EntrySteps.negated(u33);
        int at = first;
        int end = first + count * step;
        do {
            Value x0 = EntrySteps.quotientByNegated(Value.loadPack(xs, at), u00, r0);
            Value x3 = Value.loadPack(xs, order > 3 ? at + 3 * equation : at);
            x0.storePack(xs, at);
            if (order > 1) {
                Value x1 = EntrySteps.quotientByNegated(
                        term(direction, Value.loadPack(xs, at + equation), u10, x0), u11, r1);
                x1.storePack(xs, at + equation);
                if (order > 2) {
                    Value x2 = term(direction, Value.loadPack(xs, at + 2 * equation), u20, x0);
                    x2 = EntrySteps.quotientByNegated(term(direction, x2, u21, x1), u22, r2);
                    x2.storePack(xs, at + 2 * equation);
                    if (order > 3) {
                        x3 = term(direction, term(direction, x3, u30, x0), u31, x1);
                        x3 = EntrySteps.quotientByNegated(term(direction, x3, u32, x2), u33, r3);
                        x3.storePack(xs, at + 3 * equation);
                    }
                }
            }
            at += step;
        } while (at < end);
    }

    /** Returns c + u x, or c + x u if the direction is 1. Complex products round by the order of their factors. */
    private static Value term(int direction, Value c, Value u, Value x) {
        return Value.parts() == 2 && direction > 0 ? c.plusProduct(x, u) : c.plusProduct(u, x);
    }

    /**
     * Factors the square from entry (top, top) on without exchanges, one more row and column at a time. Returns whether
     * all pivots have finite, nonzero reciprocals.
     */
    @Inline
    static boolean factor(int size, BlockCursor a, int top) {
        int order = extent(size, size - top);
        int down = Value.lanes();
        int c0 = a.at + top * (down + leadingDimension(size));
        int c1 = c0 + leadingDimension(size);
        int c2 = c1 + leadingDimension(size);
        int c3 = c2 + leadingDimension(size);
        Memory as = a.memory;
        Value u00 = Value.loadPack(as, c0);
        Value u33 = Value.loadPack(as, order > 3 ? c3 + 3 * down : c0);
        Value last = u00;
        if (order > 1) {
            Value r0 = u00.reciprocal();
            Value u01 = Value.loadPack(as, c1);
            Value l10 = put(as, c0 + down, EntrySteps.quotient(Value.loadPack(as, c0 + down), u00, r0));
            Value u11 = put(as, c1 + down, Value.loadPack(as, c1 + down).minusProduct(l10, u01));
            last = u11;
            if (order > 2) {
                Value r1 = u11.reciprocal();
                Value u02 = Value.loadPack(as, c2);
                Value u12 = put(as, c2 + down, Value.loadPack(as, c2 + down).minusProduct(l10, u02));
                Value l20 = put(as, c0 + 2 * down, EntrySteps.quotient(Value.loadPack(as, c0 + 2 * down), u00, r0));
                Value l21 = Value.loadPack(as, c1 + 2 * down).minusProduct(l20, u01);
                l21 = put(as, c1 + 2 * down, EntrySteps.quotient(l21, u11, r1));
                last = Value.loadPack(as, c2 + 2 * down).minusProduct(l20, u02).minusProduct(l21, u12);
                last.storePack(as, c2 + 2 * down);
                if (order > 3) {
                    Value u03 = Value.loadPack(as, c3);
                    Value u13 = put(as, c3 + down, Value.loadPack(as, c3 + down).minusProduct(l10, u03));
                    Value u23 = Value.loadPack(as, c3 + 2 * down).minusProduct(l20, u03);
                    u23 = put(as, c3 + 2 * down, u23.minusProduct(l21, u13));
                    Value l30 = put(as, c0 + 3 * down, EntrySteps.quotient(Value.loadPack(as, c0 + 3 * down), u00, r0));
                    Value l31 = Value.loadPack(as, c1 + 3 * down).minusProduct(l30, u01);
                    l31 = put(as, c1 + 3 * down, EntrySteps.quotient(l31, u11, r1));
                    Value l32 = Value.loadPack(as, c2 + 3 * down).minusProduct(l30, u02);
                    l32 = put(
                            as,
                            c2 + 3 * down,
                            EntrySteps.quotient(l32.minusProduct(l31, u12), last, last.reciprocal()));
                    last = u33.minusProduct(l30, u03).minusProduct(l31, u13).minusProduct(l32, u23);
                    last.storePack(as, c3 + 3 * down);
                }
            }
        }
        // Any other unusable pivot makes its multipliers NaN, and so the last pivot.
        return last.times(last.reciprocal()).isFinite().all();
    }

    private static Value put(Memory memory, int at, Value entry) {
        entry.storePack(memory, at);
        return entry;
    }
}
