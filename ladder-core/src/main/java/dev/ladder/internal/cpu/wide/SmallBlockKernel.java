package dev.ladder.internal.cpu.wide;

import static dev.ladder.internal.cpu.wide.Cells.get;
import static dev.ladder.internal.cpu.wide.Cells.put;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Template;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.cpu.runtime.Variants;
import dev.ladder.internal.memory.Memory;

/**
 * A = L D Lᴴ for one Hermitian block tridiagonal matrix whose blocks fit registers. Each block row keeps, by rows and
 * padded to {@link #SIDE} of them, its triangle T of L, with the reciprocals of D on the diagonal, and the
 * block G of L below that.
 */
@Template(
        widest = Template.Width.SCALAR,
        parameters = {2, 3, 4})
final class SmallBlockKernel {
    static final Variants<SmallBlockKernel> VARIANTS = Variants.of(SmallBlockKernel.class);

    static final int SIDE = 4;

    /** Where G lies, after T. */
    static final int BELOW = SIDE * (SIDE + 1) / 2;

    static final int STEP = BELOW + SIDE * SIDE;

    private static final int SIZE = Variants.parameter();

    /** Returns where an entry of T lies. */
    @Inline
    static int place(int i, int j) {
        return ((i * (i + 1)) >> 1) + j;
    }

    /** Returns entry i of a vector whose entries lie a step apart, or the padding. */
    private static Value entry(Memory memory, int at, int i, int step) {
        return i < SIZE ? get(memory, at + i * step) : Value.constant(0);
    }

    @Inline
    private static void write(Memory memory, int at, int step, Value x0, Value x1, Value x2, Value x3) {
        put(memory, at, x0);
        if (SIZE > 3) {
            put(memory, at + 3 * step, x3);
        }
        put(memory, at + step, x1);
        if (SIZE > 2) {
            put(memory, at + 2 * step, x2);
        }
    }

    /** Returns c - uᵀ v, or c - uᴴ v, for a vector u in memory. It needs v3 last. */
    private static Value minusDot(
            Value c, Memory memory, int at, int step, boolean adjoint, Value v0, Value v1, Value v2, Value v3) {
        Value sum = c.minusProduct(v0, load(memory, at, adjoint));
        // Loading the ends first spares the other bounds checks.
        Value last = SIZE > 3 ? load(memory, at + 3 * step, adjoint) : sum;
        sum = sum.minusProduct(v1, load(memory, at + step, adjoint));
        sum = SIZE > 2 ? sum.minusProduct(v2, load(memory, at + 2 * step, adjoint)) : sum;
        return SIZE > 3 ? sum.minusProduct(v3, last) : sum;
    }

    /** Returns c - uᴴ v for a column u of G. It needs v0 last, which a back substitution finds last. */
    private static Value minusColumnDot(Value c, Memory f, int at, Value v0, Value v1, Value v2, Value v3) {
        Value last = load(f, at, true);
        Value sum = SIZE > 3 ? c.minusProduct(v3, load(f, at + 3 * SIDE, true)) : c;
        sum = SIZE > 2 ? sum.minusProduct(v2, load(f, at + 2 * SIDE, true)) : sum;
        return sum.minusProduct(v1, load(f, at + SIDE, true)).minusProduct(v0, last);
    }

    private static Value load(Memory memory, int at, boolean conjugated) {
        return conjugated ? get(memory, at).conjugate() : get(memory, at);
    }

    /** Factors column-major blocks into zeros, and returns whether all pivots are positive. */
    boolean factor(Memory lower, Memory diagonal, int blocks, Memory factors) {
        for (int i = 0; i < SIZE; i++) {
            for (int j = 0; j < i + 1; j++) {
                put(factors, place(i, j), get(diagonal, i + SIZE * j));
            }
        }
        boolean positive = true;
        for (int k = 0; k < blocks && positive; k++) {
            positive = factorSquare(factors, k * STEP);
            if (k < blocks - 1) {
                eliminateFirstRows(lower, diagonal, k, factors);
                eliminateLastRows(lower, diagonal, k, factors);
            }
        }
        return positive;
    }

    private static boolean factorSquare(Memory f, int t) {
        Real d0 = get(f, t).re();
        Real d3 = SIZE > 3 ? get(f, t + 9).re() : Real.of(1);
        Real r0 = Real.of(1).dividedBy(d0);
        Value e10 = get(f, t + 1);
        Value e20 = get(f, t + 3);
        Value e30 = get(f, t + 6);
        Value l10 = e10.scaledBy(r0);
        Value l20 = e20.scaledBy(r0);
        Value l30 = e30.scaledBy(r0);
        Real d1 = get(f, t + 2).minusProduct(e10, l10.conjugate()).re();
        Real r1 = Real.of(1).dividedBy(d1);
        Value e21 = get(f, t + 4).minusProduct(e20, l10.conjugate());
        Value e31 = get(f, t + 7).minusProduct(e30, l10.conjugate());
        Value l21 = e21.scaledBy(r1);
        Value l31 = e31.scaledBy(r1);
        Real d2 = SIZE > 2
                ? get(f, t + 5)
                        .minusProduct(e20, l20.conjugate())
                        .minusProduct(e21, l21.conjugate())
                        .re()
                : Real.of(1);
        Real r2 = Real.of(1).dividedBy(d2);
        Value e32 = get(f, t + 8).minusProduct(e30, l20.conjugate()).minusProduct(e31, l21.conjugate());
        Value l32 = e32.scaledBy(r2);
        d3 = Value.of(d3, Real.of(0))
                .minusProduct(e30, l30.conjugate())
                .minusProduct(e31, l31.conjugate())
                .minusProduct(e32, l32.conjugate())
                .re();
        put(f, t, r0);
        put(f, t + 9, Real.of(1).dividedBy(d3));
        put(f, t + 1, l10);
        put(f, t + 2, r1);
        put(f, t + 3, l20);
        put(f, t + 4, l21);
        put(f, t + 5, r2);
        put(f, t + 6, l30);
        put(f, t + 7, l31);
        put(f, t + 8, l32);
        Real zero = Real.of(0);
        return zero.lessThan(d0)
                .and(zero.lessThan(d1))
                .and(zero.lessThan(d2))
                .and(zero.lessThan(d3))
                .all();
    }

    private static void eliminateFirstRows(Memory lower, Memory diagonal, int k, Memory f) {
        eliminateRow(lower, diagonal, k, f, 0);
        eliminateRow(lower, diagonal, k, f, 1);
    }

    private static void eliminateLastRows(Memory lower, Memory diagonal, int k, Memory f) {
        if (SIZE > 2) {
            eliminateRow(lower, diagonal, k, f, 2);
        }
        if (SIZE > 3) {
            eliminateRow(lower, diagonal, k, f, 3);
        }
    }

    /** Makes row i of Y = A(k) T⁻ᴴ and of G = Y D⁻¹. The next square starts as the triangle of B(k + 1) - Y Gᴴ. */
    @Inline
    private static void eliminateRow(Memory lower, Memory diagonal, int k, Memory f, int i) {
        int t = k * STEP;
        int a = k * SIZE * SIZE + i;
        Value y0 = get(lower, a);
        Value y1 = get(lower, a + SIZE).minusProduct(y0, load(f, t + 1, true));
        Value y2 =
                entry(lower, a, 2, SIZE).minusProduct(y0, load(f, t + 3, true)).minusProduct(y1, load(f, t + 4, true));
        Value y3 = entry(lower, a, 3, SIZE)
                .minusProduct(y0, load(f, t + 6, true))
                .minusProduct(y1, load(f, t + 7, true))
                .minusProduct(y2, load(f, t + 8, true));
        writeOverPivots(f, t + BELOW + SIDE * i, f, t, y0, y1, y2, y3);
        for (int j = 0; j < i + 1; j++) {
            put(
                    f,
                    t + STEP + place(i, j),
                    minusDot(get(diagonal, a + SIZE * (SIZE + j)), f, t + BELOW + SIDE * j, 1, true, y0, y1, y2, y3));
        }
    }

    @Inline
    private static void writeOverPivots(
            Memory memory, int at, Memory f, int t, Value y0, Value y1, Value y2, Value y3) {
        write(
                memory,
                at,
                1,
                y0.scaledBy(get(f, t).re()),
                y1.scaledBy(get(f, t + 2).re()),
                y2.scaledBy(get(f, t + 5).re()),
                y3.scaledBy(get(f, t + 9).re()));
    }

    /** Overwrites a right-hand side, after which there are zeros for one more block row, with its solution. */
    void solve(Memory factors, int blocks, Memory x, int side) {
        for (int k = 0; k < blocks; k++) {
            forward(factors, k * STEP, x, side + k * SIZE);
        }
        for (int k = blocks - 1; k > -1; k--) {
            backward(factors, k * STEP, x, side + k * SIZE);
        }
    }

    /** With u = T⁻¹ x(k): x(k + 1) -= G u, and x(k) = D⁻¹ u. */
    private static void forward(Memory f, int t, Memory x, int at) {
        Value u0 = get(x, at);
        Value u1 = get(x, at + 1).minusProduct(u0, get(f, t + 1));
        Value u2 = entry(x, at, 2, 1).minusProduct(u0, get(f, t + 3)).minusProduct(u1, get(f, t + 4));
        Value u3 = entry(x, at, 3, 1)
                .minusProduct(u0, get(f, t + 6))
                .minusProduct(u1, get(f, t + 7))
                .minusProduct(u2, get(f, t + 8));
        writeOverPivots(x, at, f, t, u0, u1, u2, u3);
        for (int i = 0; i < SIZE; i++) {
            put(x, at + SIZE + i, minusDot(get(x, at + SIZE + i), f, t + BELOW + SIDE * i, 1, false, u0, u1, u2, u3));
        }
    }

    /** x(k) = T⁻ᴴ (x(k) - Gᴴ x(k + 1)) */
    private static void backward(Memory f, int t, Memory x, int at) {
        int next = at + SIZE;
        Value v0 = get(x, next);
        Value v3 = entry(x, next, 3, 1);
        Value v1 = get(x, next + 1);
        Value v2 = entry(x, next, 2, 1);
        int g = t + BELOW;
        writeAdjointSolution(
                f,
                t,
                x,
                at,
                minusColumnDot(get(x, at), f, g, v0, v1, v2, v3),
                minusColumnDot(get(x, at + 1), f, g + 1, v0, v1, v2, v3),
                minusColumnDot(entry(x, at, 2, 1), f, g + 2, v0, v1, v2, v3),
                minusColumnDot(entry(x, at, 3, 1), f, g + 3, v0, v1, v2, v3));
    }

    /** Writes T⁻ᴴ w. */
    @Inline
    private static void writeAdjointSolution(
            Memory f, int t, Memory x, int at, Value w0, Value w1, Value w2, Value w3) {
        Value x2 = w2.minusProduct(w3, load(f, t + 8, true));
        Value x1 = w1.minusProduct(w3, load(f, t + 7, true)).minusProduct(x2, load(f, t + 4, true));
        Value x0 = w0.minusProduct(w3, load(f, t + 6, true))
                .minusProduct(x2, load(f, t + 3, true))
                .minusProduct(x1, load(f, t + 1, true));
        write(x, at, 1, x0, x1, x2, w3);
    }

    /** Writes the inverse's diagonal blocks, Z(k) = T⁻ᴴ (D⁻¹ + Gᴴ Z(k + 1) G) T⁻¹. The work space starts as {@link #STEP} zeros. */
    void invert(Memory factors, int blocks, Memory z, Memory work) {
        for (int k = blocks - 1; k > -1; k--) {
            // The last G is zero, so any finite block can stand for the one after it.
            int next = Math.min(k + 1, blocks - 1) * SIZE * SIZE;
            propagate(factors, k * STEP, z, next, work);
            makeMiddle(factors, k * STEP, work);
            halfInvert(factors, k * STEP, work);
            finishInverse(factors, k * STEP, work, z, k * SIZE * SIZE);
        }
    }

    /** Writes -Z(k + 1) G. */
    private static void propagate(Memory f, int t, Memory z, int next, Memory work) {
        Value zero = Value.constant(0);
        Value z00 = get(z, next);
        Value z33 = entry(z, next + 3 * SIZE, 3, 1);
        Value z10 = get(z, next + 1);
        Value z20 = entry(z, next, 2, 1);
        Value z30 = entry(z, next, 3, 1);
        Value z11 = get(z, next + SIZE + 1);
        Value z21 = entry(z, next + SIZE, 2, 1);
        Value z31 = entry(z, next + SIZE, 3, 1);
        Value z22 = entry(z, next + 2 * SIZE, 2, 1);
        Value z32 = entry(z, next + 2 * SIZE, 3, 1);
        for (int j = 0; j < SIZE; j++) {
            int g = t + BELOW + j;
            write(
                    work,
                    j * SIZE,
                    1,
                    minusDot(zero, f, g, SIDE, false, z00, z10.conjugate(), z20.conjugate(), z30.conjugate()),
                    minusDot(zero, f, g, SIDE, false, z10, z11, z21.conjugate(), z31.conjugate()),
                    minusDot(zero, f, g, SIDE, false, z20, z21, z22, z32.conjugate()),
                    minusDot(zero, f, g, SIDE, false, z30, z31, z32, z33));
        }
    }

    /** From that, writes the lower triangle of M = D⁻¹ + Gᴴ Z(k + 1) G after it. */
    private static void makeMiddle(Memory f, int t, Memory work) {
        middleRow(f, t, work, 0);
        middleRow(f, t, work, 1);
        if (SIZE > 2) {
            middleRow(f, t, work, 2);
        }
        if (SIZE > 3) {
            middleRow(f, t, work, 3);
        }
    }

    @Inline
    private static void middleRow(Memory f, int t, Memory work, int i) {
        int g = t + BELOW + i;
        Value g0 = load(f, g, true);
        Value g3 = load(f, g + 3 * SIDE, true);
        Value g1 = load(f, g + SIDE, true);
        Value g2 = load(f, g + 2 * SIDE, true);
        for (int j = 0; j < i + 1; j++) {
            Value start = j < i ? Value.constant(0) : get(f, t + place(i, i));
            put(work, SIZE * SIZE + place(i, j), minusDot(start, work, j * SIZE, 1, false, g0, g1, g2, g3));
        }
    }

    /** Writes T⁻ᴴ M, which is Z(k) T. */
    private static void halfInvert(Memory f, int t, Memory w) {
        int m = SIZE * SIZE;
        writeAdjointSolution(f, t, w, 0, get(w, m), get(w, m + 1), get(w, m + 3), get(w, m + 6));
        writeAdjointSolution(f, t, w, SIZE, load(w, m + 1, true), get(w, m + 2), get(w, m + 4), get(w, m + 7));
        if (SIZE > 2) {
            writeAdjointSolution(
                    f, t, w, 2 * SIZE, load(w, m + 3, true), load(w, m + 4, true), get(w, m + 5), get(w, m + 8));
        }
        if (SIZE > 3) {
            writeAdjointSolution(
                    f, t, w, 3 * SIZE, load(w, m + 6, true), load(w, m + 7, true), load(w, m + 8, true), get(w, m + 9));
        }
    }

    /** Z(k) is Hermitian, so it is T⁻ᴴ (Z(k) T)ᴴ. */
    private static void finishInverse(Memory f, int t, Memory work, Memory z, int block) {
        for (int j = 0; j < SIZE; j++) {
            writeAdjointSolution(
                    f,
                    t,
                    z,
                    block + j * SIZE,
                    load(work, j, true),
                    load(work, j + SIZE, true),
                    entry(work, j, 2, SIZE).conjugate(),
                    entry(work, j, 3, SIZE).conjugate());
        }
    }

    /** Copies the diagonal entries. */
    void gatherDiagonal(Memory diagonal, int blocks, Memory target, int at) {
        for (int k = 0; k < blocks; k++) {
            for (int i = 0; i < SIZE; i++) {
                put(target, at + k * SIZE + i, get(diagonal, k * SIZE * SIZE + i * (SIZE + 1)));
            }
        }
    }
}
