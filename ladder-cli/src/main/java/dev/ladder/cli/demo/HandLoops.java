package dev.ladder.cli.demo;

/** The textbook loops that a user would write: no pivoting, no checks, one line at a time. */
public final class HandLoops {
    private HandLoops() {}

    /** Thomas's algorithm on the m coefficients from {@code first} on, and the line of x at {@code at}. */
    public static void thomas(Diagonals a, int first, int m, double[] x, int at, int stride, double[] work) {
        double[] lower = a.lower();
        double[] diagonal = a.diagonal();
        double[] upper = a.upper();
        work[0] = upper[first] / diagonal[first];
        x[at] /= diagonal[first];
        for (int i = 1; i < m; i++) {
            double pivot = diagonal[first + i] - lower[first + i] * work[i - 1];
            work[i] = upper[first + i] / pivot;
            x[at + i * stride] = (x[at + i * stride] - lower[first + i] * x[at + (i - 1) * stride]) / pivot;
        }
        for (int i = m - 2; i >= 0; i--) {
            x[at + i * stride] -= work[i] * x[at + (i + 1) * stride];
        }
    }

    /** Solves with one periodic matrix by Sherman and Morrison: A = T + u vᵀ, and T⁻¹ u serves all lines. */
    public static final class Periodic {
        private final Diagonals open;
        private final double[] correction;
        private final double[] work;
        private final double lastWeight;

        public Periodic(Diagonals a) {
            int m = a.diagonal().length;
            double shift = -a.diagonal()[0];
            lastWeight = a.lower()[0] / shift;
            open = new Diagonals(a.lower(), a.diagonal().clone(), a.upper());
            open.diagonal()[0] -= shift;
            open.diagonal()[m - 1] -= a.upper()[m - 1] * lastWeight;
            work = new double[m];
            correction = new double[m];
            correction[0] = shift;
            correction[m - 1] = a.upper()[m - 1];
            thomas(open, 0, m, correction, 0, 1, work);
        }

        public void solve(double[] x, int at, int stride) {
            int m = work.length;
            thomas(open, 0, m, x, at, stride, work);
            double share = (x[at] + lastWeight * x[at + (m - 1) * stride])
                    / (1 + correction[0] + lastWeight * correction[m - 1]);
            for (int i = 0; i < m; i++) {
                x[at + i * stride] -= share * correction[i];
            }
        }
    }

    /** The block Thomas algorithm, on column-major blocks of size n. */
    public static double[] blockThomas(int n, Diagonals a, double[] b) {
        int size = n * n;
        int blocks = b.length / n;
        double[] x = b.clone();
        double[] f = a.upper().clone();
        double[] e = new double[size];
        for (int k = 0; k < blocks; k++) {
            System.arraycopy(a.diagonal(), k * size, e, 0, size);
            if (k > 0) {
                for (int j = 0; j < n; j++) {
                    subtractProduct(n, a.lower(), (k - 1) * size, f, (k - 1) * size + j * n, e, j * n);
                }
                subtractProduct(n, a.lower(), (k - 1) * size, x, (k - 1) * n, x, k * n);
            }
            factor(n, e);
            substitute(n, e, x, k * n);
            for (int j = 0; j < n && k < blocks - 1; j++) {
                substitute(n, e, f, k * size + j * n);
            }
        }
        for (int k = blocks - 2; k >= 0; k--) {
            subtractProduct(n, f, k * size, x, (k + 1) * n, x, k * n);
        }
        return x;
    }

    /** Gaussian elimination in a band, whose entry (i, j) is {@code rows[i][j - i + halfBandwidth]}. */
    static void band(double[][] rows, int halfBandwidth, double[] x) {
        int n = x.length;
        for (int k = 0; k < n; k++) {
            int reach = Math.min(halfBandwidth, n - 1 - k);
            for (int i = 1; i <= reach; i++) {
                double[] row = rows[k + i];
                double multiplier = row[halfBandwidth - i] / rows[k][halfBandwidth];
                for (int j = 1; j <= reach; j++) {
                    row[halfBandwidth - i + j] -= multiplier * rows[k][halfBandwidth + j];
                }
                x[k + i] -= multiplier * x[k];
            }
        }
        for (int k = n - 1; k >= 0; k--) {
            for (int j = 1; j <= Math.min(halfBandwidth, n - 1 - k); j++) {
                x[k] -= rows[k][halfBandwidth + j] * x[k + j];
            }
            x[k] /= rows[k][halfBandwidth];
        }
    }

    /** y -= A x. */
    private static void subtractProduct(int n, double[] a, int aAt, double[] x, int xAt, double[] y, int yAt) {
        for (int j = 0; j < n; j++) {
            for (int i = 0; i < n; i++) {
                y[yAt + i] -= a[aAt + j * n + i] * x[xAt + j];
            }
        }
    }

    private static void factor(int n, double[] lu) {
        for (int k = 0; k < n; k++) {
            for (int i = k + 1; i < n; i++) {
                lu[k * n + i] /= lu[k * n + k];
                for (int j = k + 1; j < n; j++) {
                    lu[j * n + i] -= lu[k * n + i] * lu[j * n + k];
                }
            }
        }
    }

    private static void substitute(int n, double[] lu, double[] x, int at) {
        for (int k = 0; k < n; k++) {
            for (int i = k + 1; i < n; i++) {
                x[at + i] -= lu[k * n + i] * x[at + k];
            }
        }
        for (int k = n - 1; k >= 0; k--) {
            x[at + k] /= lu[k * n + k];
            for (int i = 0; i < k; i++) {
                x[at + i] -= lu[k * n + i] * x[at + k];
            }
        }
    }
}
