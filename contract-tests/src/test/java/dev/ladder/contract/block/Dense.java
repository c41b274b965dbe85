package dev.ladder.contract.block;

/** A plain complex matrix in double precision: the independent answer. */
final class Dense {
    final int rows;
    final int columns;
    final double[][] re;
    final double[][] im;

    Dense(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
        this.re = new double[rows][columns];
        this.im = new double[rows][columns];
    }

    /** Reads matrix number {@code index} of a run of column-major ones. */
    static Dense read(double[] packed, int parts, int rows, int columns, int index) {
        Dense matrix = new Dense(rows, columns);
        int at = index * rows * columns * parts;
        for (int j = 0; j < columns; j++) {
            for (int i = 0; i < rows; i++, at += parts) {
                matrix.re[i][j] = packed[at];
                matrix.im[i][j] = parts == 2 ? packed[at + 1] : 0;
            }
        }
        return matrix;
    }

    double[] packed(int parts) {
        double[] packed = new double[rows * columns * parts];
        for (int k = 0; k < packed.length; k++) {
            packed[k] = (k % parts == 0 ? re : im)[k / parts % rows][k / parts / rows];
        }
        return packed;
    }

    void put(int top, int left, Dense block) {
        for (int i = 0; i < block.rows; i++) {
            System.arraycopy(block.re[i], 0, re[top + i], left, block.columns);
            System.arraycopy(block.im[i], 0, im[top + i], left, block.columns);
        }
    }

    /** Returns the unit lower triangle. */
    Dense lower() {
        Dense triangle = new Dense(rows, columns);
        for (int i = 0; i < rows; i++) {
            System.arraycopy(re[i], 0, triangle.re[i], 0, i);
            System.arraycopy(im[i], 0, triangle.im[i], 0, i);
            triangle.re[i][i] = 1;
        }
        return triangle;
    }

    Dense upper() {
        Dense triangle = new Dense(rows, columns);
        for (int i = 0; i < rows; i++) {
            System.arraycopy(re[i], i, triangle.re[i], i, columns - i);
            System.arraycopy(im[i], i, triangle.im[i], i, columns - i);
        }
        return triangle;
    }

    Dense times(Dense other) {
        Dense product = new Dense(rows, other.columns);
        for (int i = 0; i < rows; i++) {
            for (int p = 0; p < columns; p++) {
                product.addToRow(i, re[i][p], im[i][p], other, p);
            }
        }
        return product;
    }

    private void addToRow(int i, double factorRe, double factorIm, Dense other, int p) {
        if (factorRe == 0 && factorIm == 0) {
            return;
        }
        for (int j = 0; j < columns; j++) {
            re[i][j] += factorRe * other.re[p][j] - factorIm * other.im[p][j];
            im[i][j] += factorRe * other.im[p][j] + factorIm * other.re[p][j];
        }
    }

    /** Returns this^-1 b, by Gaussian elimination with partial pivoting. */
    Dense solve(Dense b) {
        Dense both = new Dense(rows, rows + b.columns);
        both.put(0, 0, this);
        both.put(0, rows, b);
        for (int p = 0; p < rows; p++) {
            int best = p;
            for (int i = p; i < rows; i++) {
                best = both.modulus(i, p) > both.modulus(best, p) ? i : best;
            }
            swap(both.re, p, best);
            swap(both.im, p, best);
            for (int i = p + 1; i < rows; i++) {
                both.eliminate(i, p);
            }
        }
        Dense x = new Dense(rows, b.columns);
        for (int p = rows - 1; p >= 0; p--) {
            for (int j = 0; j < b.columns; j++) {
                x.re[p][j] = both.overPivot(p, rows + j, p)[0];
                x.im[p][j] = both.overPivot(p, rows + j, p)[1];
            }
            for (int i = 0; i < p; i++) {
                both.eliminate(i, p);
            }
        }
        return x;
    }

    private void eliminate(int i, int p) {
        double[] multiplier = overPivot(i, p, p);
        addToRow(i, -multiplier[0], -multiplier[1], this, p);
        re[i][p] = 0;
        im[i][p] = 0;
    }

    private double[] overPivot(int i, int j, int p) {
        double square = re[p][p] * re[p][p] + im[p][p] * im[p][p];
        return new double[] {
            (re[i][j] * re[p][p] + im[i][j] * im[p][p]) / square, (im[i][j] * re[p][p] - re[i][j] * im[p][p]) / square
        };
    }

    private static void swap(double[][] rows, int first, int second) {
        double[] kept = rows[first];
        rows[first] = rows[second];
        rows[second] = kept;
    }

    private double modulus(int i, int j) {
        return im[i][j] == 0 ? Math.abs(re[i][j]) : Math.hypot(re[i][j], im[i][j]);
    }

    /** Returns the largest sum of moduli in a row, or NaN if there is one. */
    double norm() {
        double norm = 0;
        for (int i = 0; i < rows; i++) {
            double sum = 0;
            for (int j = 0; j < columns; j++) {
                sum += modulus(i, j);
            }
            norm = Math.max(norm, sum);
        }
        return norm;
    }

    /** Returns the largest |b - A x| / (|A| |x| + |b|) in any row, for one column, or infinity if that is NaN. */
    double rowwiseError(Dense x, Dense b) {
        Dense residual = times(x);
        double error = 0;
        for (int i = 0; i < rows; i++) {
            residual.addToRow(i, -1, 0, b, i);
            double bound = b.modulus(i, 0);
            for (int j = 0; j < columns; j++) {
                bound += modulus(i, j) * x.modulus(j, 0);
            }
            error = Math.max(error, residual.modulus(i, 0) / bound);
        }
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }

    /** Returns |b - A x| / (|A| |x| + |b|), or infinity if that is NaN. */
    double backwardError(Dense x, Dense b) {
        Dense residual = times(x);
        for (int i = 0; i < rows; i++) {
            residual.addToRow(i, -1, 0, b, i);
        }
        double error = residual.norm() / (norm() * x.norm() + b.norm());
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }
}
