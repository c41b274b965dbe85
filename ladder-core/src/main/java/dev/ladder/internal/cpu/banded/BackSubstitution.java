package dev.ladder.internal.cpu.banded;

import dev.ladder.internal.cpu.arithmetic.Inline;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** x_i = (y_i - sum of U(i, i + k) x_(i + k) for k from 1 to the reach of U) / U(i, i). */
final class BackSubstitution {
    private BackSubstitution() {}

    /** The reach is 1, 2 or 4. Returns whether the sum of U(i, i) x_i is finite, which no failed system's is. */
    @Inline
    static boolean solve(int reach, Band band, Sides sides, int from, int to) {
        Memory u = band.memory;
        Memory x = sides.memory();
        int start = sides.start();
        int width = sides.width();
        int shift = sides.shiftTo(band);
        int plane = band.plane;
        int diagonal = band.diagonal(0);
        Value zero = Value.constant(0);
        Value witness = zero;
        Value solved = Value.loadPack(x, start + to);
        for (int at = to - Value.lanes(); at >= from; at -= Value.lanes()) {
            int row = start + at;
            Value y = Value.loadPack(x, row);
            if (reach == 4) {
                y = y.minusProduct(
                        Planes.entry(u, diagonal + 4 * plane, at, shift), Value.loadPack(x, row + 4 * width));
                y = y.minusProduct(
                        Planes.entry(u, diagonal + 3 * plane, at, shift), Value.loadPack(x, row + 3 * width));
            }
            if (reach >= 2) {
                y = y.minusProduct(
                        Planes.entry(u, diagonal + 2 * plane, at, shift), Value.loadPack(x, row + 2 * width));
            }
            y = y.minusProduct(
                    Planes.entry(u, diagonal + plane, at, shift), Planes.recall(solved, x, row + width, width));
            Value pivot = Planes.entry(u, diagonal, at, shift);
            solved = y.dividedBy(pivot);
            // Adding 0 turns -0 into 0. The sign of a zero is all that a neighbour's exchanges can change in a lane.
            solved.plus(zero).storePack(x, row);
            witness = witness.plusProduct(pivot, solved);
        }
        return witness.isFinite().all();
    }
}
