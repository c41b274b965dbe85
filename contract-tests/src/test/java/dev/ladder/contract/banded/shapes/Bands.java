package dev.ladder.contract.banded.shapes;

import dev.ladder.contract.support.Numbers;
import dev.ladder.data.ElementType;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;

/** A batch of band matrices, packed by diagonal and then by member, with NaN outside the matrices. */
final class Bands {
    enum Kind {
        DOMINANT,
        /** Dominant by columns only. */
        COLUMN_DOMINANT,
        /** Hermitian and positive definite, but not dominant. */
        DEFINITE,
        /** A random diagonal under larger neighbours, which needs row exchanges throughout. */
        GENERAL,
        /** Dominant but for one pair of rows near the end, with a zero on the diagonal. */
        LATE_ZERO,
        /** The second difference with fixed ends: only weakly dominant. */
        POISSON,
        /** Rows (-1, 3, -2) that sum to zero: singular, with a left null vector that grows as 2^i. */
        DRIFT,
        /** The second difference with free ends: singular, with a constant null vector. */
        NEUMANN,
        /** Diffusion with random weights, whose rows are dominant by one part in 2^11. */
        WEAKLY_DAMPED,
        /** The same by one part in 2^13. */
        FAINTLY_DAMPED,
        /** The same by no more than a rounding: as a ring, singular to working precision. */
        UNDAMPED,
        /** Dominant, with a NaN on the diagonal. */
        POISONED,
        /** Dominant but for a few rows of small integers, which are often singular, or have a zero pivot. */
        PATCHED,
        /** The same random entries in every row. */
        TOEPLITZ,
        /** All entries alike, so that most solutions need a correction. */
        RANDOM,
        /** Rows (-1, 1.75, -1): indefinite, and no influence decays. */
        HELMHOLTZ,
        /** A chain of random springs with free ends, in rounded entries: singular to working precision only. */
        FLOATING
    }

    final ElementType<?> type;
    final Form form;
    final int order;
    final int count;
    final double[][] diagonals;
    private final int reach;
    private final Random random;

    /** Members take the kinds in turn. */
    Bands(ElementType<?> type, Form form, int order, int count, List<Kind> kinds) {
        this.type = type;
        this.form = form;
        this.order = order;
        this.count = count;
        this.reach = form.width / 2;
        this.random = new Random(31L * order + count);
        this.diagonals = new double[form.width][];
        for (int k = 0; k < form.width; k++) {
            diagonals[k] = Numbers.random(random, type, order * count);
        }
        for (int member = 0; member < count; member++) {
            for (int row = 0; row < order; row++) {
                shapeRow(kinds.get(member % kinds.size()), member, row);
            }
            for (int row = 0; row < order; row++) {
                for (int k = 0; k < form.width; k++) {
                    if (column(row, k) < 0) {
                        set(k, member, row, Double.NaN, Double.NaN);
                    }
                }
            }
        }
        for (int k = 0; k < form.width; k++) {
            diagonals[k] = Numbers.read(Numbers.wrap(type, diagonals[k]));
        }
    }

    private void shapeRow(Kind kind, int member, int row) {
        double dominant = (random.nextBoolean() ? 1 : -1) * (3 * reach + 1 + random.nextDouble());
        boolean first = row == 0 && form != Form.PERIODIC;
        boolean last = row == order - 1 && form != Form.PERIODIC;
        switch (kind) {
            case DOMINANT -> set(reach, member, row, dominant, 1);
            case POISONED -> set(reach, member, row, row == order / 2 ? Double.NaN : dominant, 1);
            case COLUMN_DOMINANT -> {
                set(reach, member, row, dominant, 1);
                for (int k = 0; k < form.width; k++) {
                    double scale = column(row, k) % 2 == 0 ? 16 : 1;
                    set(k, member, row, scale * re(k, member, row), scale * im(k, member, row));
                }
            }
            case DEFINITE -> {
                // D A D, with A dominant.
                for (int k = 0; k < form.width; k++) {
                    double scale = (row % 2 == 0 ? 16 : 1) * (column(row, k) % 2 == 0 ? 16 : 1);
                    set(k, member, row, scale * (k == reach ? 2 * reach + 1 : -1), scale * (k - reach) / 8);
                }
            }
            case GENERAL -> {
                // Exchanging rows in pairs makes it dominant, so it is well conditioned at any order.
                int large = row % 2 == 1 ? reach - 1 : row + 1 < order ? reach + 1 : reach;
                set(large, member, row, dominant, 1);
            }
            case LATE_ZERO -> {
                set(reach, member, row, dominant, 1);
                if (row == lateRow()) {
                    setStencil(member, row, 0, 0, dominant);
                } else if (row == lateRow() + 1) {
                    setStencil(member, row, dominant, 1, 1);
                }
            }
            case PATCHED -> {
                set(reach, member, row, dominant, 1);
                if (Math.abs(row - member * 37 % order) < 3) {
                    for (int k = 0; k < form.width; k++) {
                        set(k, member, row, random.nextInt(-1, 3), 0);
                    }
                }
            }
            case TOEPLITZ -> {
                for (int k = 0; k < form.width; k++) {
                    set(k, member, row, re(k, member, 0), im(k, member, 0));
                }
            }
            case WEAKLY_DAMPED -> setDiffusion(member, row, 0x1p-11);
            case FAINTLY_DAMPED -> setDiffusion(member, row, 0x1p-13);
            case UNDAMPED -> setDiffusion(member, row, 0);
            case RANDOM -> {}
            case HELMHOLTZ -> setStencil(member, row, -1, 1.75, -1);
            case FLOATING -> {
                double before = first ? 0 : spring(member, Math.floorMod(row - 1, order));
                double after = last ? 0 : spring(member, row);
                setStencil(member, row, -before, before + after, -after);
            }
            case POISSON -> setStencil(member, row, -1, 2, -1);
            case DRIFT -> setStencil(member, row, -1, first ? 2 : last ? 1 : 3, -2);
            case NEUMANN -> setStencil(member, row, -1, first || last ? 1 : 2, -1);
        }
    }

    private static double spring(int member, int row) {
        return Math.exp(3 * Math.sin(member + 0.7 * row * row));
    }

    /** Multiplies each column by a power of two, whose exponent depends on the member and the column. */
    void scaleColumns(IntBinaryOperator exponent) {
        for (int member = 0; member < count; member++) {
            for (int row = 0; row < order; row++) {
                for (int k = 0; k < form.width; k++) {
                    double scale = Math.scalb(1.0, exponent.applyAsInt(member, column(row, k)));
                    set(k, member, row, scale * re(k, member, row), scale * im(k, member, row));
                }
            }
        }
    }

    /** The row of {@link Kind#LATE_ZERO} whose unpivoted pivot is 0. */
    int lateRow() {
        return order - 3;
    }

    private void setDiffusion(int member, int row, double margin) {
        double lower = random.nextDouble(1, 1.25);
        double upper = random.nextDouble(1, 1.25);
        setStencil(member, row, -lower, (lower + upper) * (1 + margin), -upper);
    }

    private void setStencil(int member, int row, double lower, double diagonal, double upper) {
        for (int k = 0; k < form.width; k++) {
            set(k, member, row, k == reach - 1 ? lower : k == reach ? diagonal : k == reach + 1 ? upper : 0, 0);
        }
    }

    private int column(int row, int k) {
        int column = row + k - reach;
        return form == Form.PERIODIC ? Math.floorMod(column, order) : column < order ? column : -1;
    }

    private void set(int k, int member, int row, double re, double im) {
        diagonals[k][(member * order + row) * type.parts()] = re;
        if (type.isComplex()) {
            diagonals[k][(member * order + row) * 2 + 1] = im;
        }
    }

    private double re(int k, int member, int row) {
        return diagonals[k][(member * order + row) * type.parts()];
    }

    private double im(int k, int member, int row) {
        return type.isComplex() ? diagonals[k][(member * order + row) * 2 + 1] : 0;
    }

    /** Returns |b - A x| / (|A| |x| + |b|) by largest entries, or that of A^T, for the packed vectors with this number. */
    double backwardError(int member, boolean transposed, double[] x, double[] b, int vector) {
        int parts = type.parts();
        int start = vector * order * parts;
        double[] residual = new double[2 * order];
        double largestEntry = 0;
        for (int row = 0; row < order; row++) {
            for (int k = 0; k < form.width; k++) {
                int column = column(row, k);
                if (column >= 0) {
                    int from = start + parts * (transposed ? row : column);
                    int to = 2 * (transposed ? column : row);
                    double imaginary = type.isComplex() ? x[from + 1] : 0;
                    residual[to] += re(k, member, row) * x[from] - im(k, member, row) * imaginary;
                    residual[to + 1] += re(k, member, row) * imaginary + im(k, member, row) * x[from];
                    largestEntry = Math.max(largestEntry, Math.abs(re(k, member, row)));
                }
            }
        }
        double error = 0;
        double size = 0;
        for (int i = 0; i < order * parts; i++) {
            error = Math.max(error, Math.abs(residual[i / parts * 2 + i % parts] - b[start + i]));
            size = Math.max(size, largestEntry * Math.abs(x[start + i]) + Math.abs(b[start + i]));
        }
        return error / size;
    }
}
