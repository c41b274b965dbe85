package dev.ladder.cli.solve;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.stream.IntStream;

/** Pivoted factors of a matrix whose nonzeros lie in a {@link Band}. */
record BandFactors<T extends Scalar>(
        Context context, Precision<T> precision, Matrix matrix, Band band, BandedFactors<T> factors)
        implements Factors {
    static <T extends Scalar> BandFactors<T> of(Context context, Precision<T> precision, Matrix matrix, Band band) {
        int n = matrix.order();
        int count = 2 * band.width + 1;
        double[] diagonals = new double[Math.multiplyExact(count * matrix.parts(), n)];
        for (int k = 0; k < matrix.entries(); k++) {
            if (!matrix.isZero(k)) {
                int diagonal = band.width + band.diagonal(matrix.pattern(), k);
                matrix.copyEntry(k, diagonals, diagonal * n + matrix.pattern().row(k));
            }
        }
        try (Buffer<T> all = context.copyOf(precision.buffer(diagonals))) {
            List<Buffer<T>> d = IntStream.range(0, count)
                    .mapToObj(i -> all.slice((long) i * n, n))
                    .toList();
            Layout layout = Layout.vector(n);
            BandedMatrix<T> banded = switch (band) {
                case TRIDIAGONAL -> Tridiagonal.batch(context, layout, d.get(0), d.get(1), d.get(2));
                case PERIODIC ->
                    Tridiagonal.batch(context, layout, d.get(0), d.get(1), d.get(2))
                            .periodic();
                case PENTADIAGONAL ->
                    Pentadiagonal.batch(context, layout, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
            };
            return new BandFactors<>(context, precision, matrix, band, banded.factor());
        }
    }

    @Override
    public Method method() {
        return Method.BANDED;
    }

    @Override
    public String structure() {
        return band.label;
    }

    @Override
    public long entries() {
        return band.factorEntries(matrix.order());
    }

    @Override
    public Columns solve(Columns b) {
        return precision.solve(context, b, factors::solveInPlace);
    }

    @Override
    public double condition() {
        return Condition.estimate(matrix, this, adjoint -> of(context, precision, adjoint, band));
    }

    @Override
    public void close() {
        factors.close();
    }
}
