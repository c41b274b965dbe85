package dev.ladder.cli.bench.problems.banded;

import dev.ladder.cli.bench.harness.Data;
import dev.ladder.cli.bench.harness.HostArray;
import dev.ladder.cli.bench.harness.Problem;
import dev.ladder.cli.bench.harness.Setup;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** A hipSPARSE solver on diagonally dominant systems. A subclass gives the layouts and the call. */
abstract class Banded<T extends Scalar> implements Problem {
    final Setup<T> setup;
    final int m;
    final int sides;
    final List<Data<T>> diagonals;
    final Data<T> x;
    final Data<Int32> work;
    private long workBytes;

    /** There are {@code sides} right-hand sides, of one system or of as many. */
    Banded(Setup<T> setup, int width, int sides) {
        this.setup = setup;
        this.m = setup.flags().get("m", 128);
        this.sides = sides;
        this.diagonals = Stream.generate(setup::input).limit(width).toList();
        this.x = setup.output();
        this.work = setup.workbench().input(ElementType.INT32);
    }

    /** Returns the layout of one diagonal, with a member for each right-hand side. */
    abstract Layout diagonalLayout();

    abstract Layout sidesLayout();

    abstract Status bufferSize(Handle handle, long[] bytes);

    final Buffer<T> diagonal(int number) {
        return diagonals.get(number).buffer();
    }

    /** Returns the leading dimension or stride that upstream's client uses. */
    final int twiceM() {
        return Math.clamp(2L * m, 0, Integer.MAX_VALUE);
    }

    final Map<String, Object> columns(String sidesName) {
        return Problem.columns(List.of("M", sidesName), m, sides);
    }

    @Override
    public final boolean isEmpty() {
        return m == 0 || sides == 0;
    }

    @Override
    public final Status query(Handle handle) {
        long[] bytes = new long[1];
        Status status = bufferSize(handle, bytes);
        workBytes = bytes[0];
        return status == Status.SUCCESS ? call(handle) : status;
    }

    @Override
    public final void generate(int variant, Random random) {
        int halfBandwidth = diagonals.size() / 2;
        diagonals.forEach(diagonal -> diagonal.define(diagonalLayout()).fill(random, 1, 8));
        diagonals.get(halfBandwidth).host().fill(random, 16 * halfBandwidth + 1, 32 * halfBandwidth);
        x.define(sidesLayout()).fill(random, -10, 10);
        work.define(Layout.vector((int) (workBytes / Integer.BYTES)));
    }

    @Override
    public final Optional<Runnable> reference() {
        return Optional.of(() -> {
            HostArray band = new HostArray(setup.type(), Layout.matrix(m, diagonals.size()));
            for (int side = 0; side < sides; side++) {
                eliminate(band, side);
            }
        });
    }

    /** Gaussian elimination without pivoting, in a copy that holds A(i, j) in row i and column j - i + halfBandwidth. */
    private void eliminate(HostArray band, int side) {
        int halfBandwidth = diagonals.size() / 2;
        for (int k = 0; k < diagonals.size(); k++) {
            HostArray diagonal = diagonals.get(k).host();
            for (int i = 0; i < m; i++) {
                band.set(band.at(0, i, k), diagonal.re(diagonal.at(side, i)), diagonal.im(diagonal.at(side, i)));
            }
        }
        HostArray b = x.host();
        for (int k = 0; k < m; k++) {
            int last = Math.min(k + halfBandwidth, m - 1);
            for (int i = k + 1; i <= last; i++) {
                int multiplier = band.at(0, i, k - i + halfBandwidth);
                band.divide(multiplier, band, band.at(0, k, halfBandwidth));
                for (int j = k + 1; j <= last; j++) {
                    band.subtractProduct(
                            band.at(0, i, j - i + halfBandwidth),
                            band,
                            multiplier,
                            band,
                            band.at(0, k, j - k + halfBandwidth));
                }
                b.subtractProduct(b.at(side, i), band, multiplier, b, b.at(side, k));
            }
        }
        for (int i = m - 1; i >= 0; i--) {
            for (int j = i + 1; j <= Math.min(i + halfBandwidth, m - 1); j++) {
                b.subtractProduct(b.at(side, i), band, band.at(0, i, j - i + halfBandwidth), b, b.at(side, j));
            }
            b.divide(b.at(side, i), band, band.at(0, i, halfBandwidth));
        }
    }

    @Override
    public final double tolerance() {
        return 32;
    }

    @Override
    public double scalarsMoved() {
        return (diagonals.size() + 2.0) * m * sides;
    }
}
