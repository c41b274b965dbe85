package dev.ladder.internal.pivoting.band;

import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.Scalars;

/**
 * The entries of a band's inverse that lie within the band, in linear time. This is Takahashi's recurrence (Erisman and
 * Tinney, Comm. ACM 18, 1975), extended to exchanges and rotations.
 *
 * <p>Let Z(k) be the inverse of what is left before step k, M(k) that step's operations, and (p, u) its row of U. Then
 * Z(k) = [1 / p, -u Z(k + 1) / p; 0, Z(k + 1)] M(k). Since u has 2 h entries and M(k) mixes h + 1 columns, rows k to
 * k + 2 h of columns k to k + h need nothing outside them, and no later step changes column k + h.
 */
public final class InverseBand {
    private final Triangularization factors;
    private final HostBand shape;

    /** By rows and conjugated, so that M(k) from the right is its adjoint from the left. */
    private final Scalars conjugates;

    InverseBand(Triangularization factors) {
        this.factors = factors;
        this.shape = factors.shape;
        this.conjugates = new Scalars(shape.order * (3L * shape.halfBandwidth + 1), factors.isComplex());
        for (int k = shape.order - 1; k >= 0; k--) {
            step(k);
        }
    }

    /** Returns where column 0 of a row would lie. */
    private int row(int i) {
        return (3 * i + 2) * shape.halfBandwidth;
    }

    private void step(int k) {
        conjugates.set(row(k) + k, 1, 0);
        for (int i = k + 1; i < factors.ends[k]; i++) {
            for (int j = k + 1; j < shape.end(k); j++) {
                conjugates.subtractProduct(row(k) + j, factors.entries, factors.at(k, i), true, conjugates, row(i) + j);
            }
        }
        for (int j = k; j < shape.end(k); j++) {
            conjugates.divide(row(k) + j, factors.entries, factors.at(k, k), true);
        }
        for (int i = k; i < shape.end(shape.end(k) - 1); i++) {
            factors.applyStep(k, conjugates, row(i), true);
        }
    }

    /** Writes an entry, in the caller's numbering and units, to an element of the memory. */
    public void copy(int row, int column, Memory target, long element) {
        int i = shape.place(row);
        int j = shape.place(column);
        int exponent = factors.columnExponent(i) + factors.rowExponent(j);
        target.setReal(element * shape.type.parts(), Math.scalb(conjugates.re(row(i) + j), exponent));
        if (factors.isComplex()) {
            target.setReal(2 * element + 1, Math.scalb(-conjugates.im(row(i) + j), exponent));
        }
    }
}
