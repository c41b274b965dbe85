package dev.ladder.cli.bench.problems.block;

import dev.ladder.cli.bench.harness.HostArray;

/** The block Thomas algorithm in plain loops, on one member. Block k of an array starts at column k times its width. */
record PlainBlockThomas(int nb, int nblocks, HostArray a, HostArray b, HostArray c, int member) {
    /** Returns geblttrf's info. */
    int factor() {
        for (int k = 0; k < nblocks; k++) {
            if (k > 0) {
                divideByDiagonalBlock(k - 1, c, (k - 1) * nb, nb);
                subtractProduct(b, k * nb, a, (k - 1) * nb, c, (k - 1) * nb, nb);
            }
            for (int j = 0; j < nb; j++) {
                int pivot = b.at(member, j, k * nb + j);
                if (b.re(pivot) == 0 && b.im(pivot) == 0) {
                    return k * nb + j + 1;
                }
                for (int i = j + 1; i < nb; i++) {
                    int multiplier = b.at(member, i, k * nb + j);
                    b.divide(multiplier, b, pivot);
                    for (int column = k * nb + j + 1; column < (k + 1) * nb; column++) {
                        b.subtractProduct(b.at(member, i, column), b, multiplier, b, b.at(member, j, column));
                    }
                }
            }
        }
        return 0;
    }

    void solve(HostArray x, int nrhs) {
        for (int k = 0; k < nblocks; k++) {
            if (k > 0) {
                subtractProduct(x, k * nrhs, a, (k - 1) * nb, x, (k - 1) * nrhs, nrhs);
            }
            divideByDiagonalBlock(k, x, k * nrhs, nrhs);
        }
        for (int k = nblocks - 2; k >= 0; k--) {
            subtractProduct(x, k * nrhs, c, k * nb, x, (k + 1) * nrhs, nrhs);
        }
    }

    /** Sets target -= left * right, each block given by its first column. */
    private void subtractProduct(
            HostArray target, int targetFrom, HostArray left, int leftFrom, HostArray right, int rightFrom, int width) {
        for (int j = 0; j < width; j++) {
            for (int l = 0; l < nb; l++) {
                int factor = right.at(member, l, rightFrom + j);
                for (int i = 0; i < nb; i++) {
                    target.subtractProduct(
                            target.at(member, i, targetFrom + j),
                            left,
                            left.at(member, i, leftFrom + l),
                            right,
                            factor);
                }
            }
        }
    }

    /** Solves with the factors of diagonal block k, for {@code width} columns of the target. */
    private void divideByDiagonalBlock(int k, HostArray target, int from, int width) {
        for (int column = from; column < from + width; column++) {
            for (int j = 0; j < nb; j++) {
                subtractColumn(k, j, target, column, j + 1, nb);
            }
            for (int j = nb - 1; j >= 0; j--) {
                target.divide(target.at(member, j, column), b, b.at(member, j, k * nb + j));
                subtractColumn(k, j, target, column, 0, j);
            }
        }
    }

    private void subtractColumn(int k, int j, HostArray target, int column, int fromRow, int toRow) {
        int solved = target.at(member, j, column);
        for (int i = fromRow; i < toRow; i++) {
            target.subtractProduct(target.at(member, i, column), b, b.at(member, i, k * nb + j), target, solved);
        }
    }
}
