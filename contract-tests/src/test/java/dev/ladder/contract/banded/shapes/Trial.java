package dev.ladder.contract.banded.shapes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Solves a batch, checks the residual of every member that succeeds, and checks that nothing else was written. */
record Trial<T extends Scalar>(Target target, Context context, ElementType<T> type) {
    private static final int EPSILONS = 32;

    enum Option {
        UNPIVOTED,
        TRANSPOSED,
        /** Members lie side by side. */
        INTERLEAVED,
        POINTER_ARRAY,
        /** Only the codes are checked: without pivots, a tiny one may spoil the solution. */
        CODES_ONLY,
        FACTORED
    }

    private record Outcome(int[] codes, double[] x) {}

    /** Returns each member's status code. */
    int[] solve(Bands bands, int columns, Option... options) {
        return run(bands, columns, options).codes();
    }

    /** Returns the packed solutions, for right-hand sides that depend only on the shape. */
    double[] solutions(Bands bands, int columns, Option... options) {
        Outcome outcome = run(bands, columns, options);
        assertThat(outcome.codes()).as(describe(bands, Set.of(options))).containsOnly(0);
        return outcome.x();
    }

    private Outcome run(Bands bands, int columns, Option... chosen) {
        Set<Option> options = EnumSet.noneOf(Option.class);
        options.addAll(List.of(chosen));
        List<Placed<T>> diagonals = new ArrayList<>();
        for (double[] diagonal : bands.diagonals) {
            diagonals.add(place(bands, 1, options, diagonal));
        }
        double[] b = Numbers.random(new Random(columns), type, bands.order * columns * bands.count);
        Placed<T> placed = place(bands, columns, options, b);
        int[] codes = call(bands.form, diagonals.stream().map(Placed::operand).toList(), placed.operand(), options);
        double[] x = placed.read();
        for (int vector = 0; vector < bands.count * columns; vector++) {
            int member = vector / columns;
            if (codes[member] == 0 && !options.contains(Option.CODES_ONLY)) {
                double error = bands.backwardError(member, options.contains(Option.TRANSPOSED), x, b, vector);
                if (!(error <= EPSILONS * type.epsilon())) {
                    throw new AssertionError(describe(bands, options) + ": error " + error + " in vector " + vector);
                }
            }
        }
        diagonals.forEach(Placed::assertUntouched);
        return new Outcome(codes, x);
    }

    void assertSolves(Bands bands, int columns, Option... options) {
        solutions(bands, columns, options);
    }

    private static String describe(Bands bands, Set<Option> options) {
        return bands.count + " " + bands.form + " of order " + bands.order + " " + options;
    }

    private Placed<T> place(Bands bands, int columns, Set<Option> options, double[] packed) {
        Layout member = Layout.matrix(bands.order, columns).withLeadingDimension(bands.order + 1);
        if (options.contains(Option.POINTER_ARRAY)) {
            return Placed.inBuffers(target, context, type, member, bands.count, packed);
        }
        Layout layout = options.contains(Option.INTERLEAVED)
                ? member.withIncrement((long) bands.count * columns + 1)
                        .withLeadingDimension(bands.count)
                        .batched(bands.count, 1)
                : member.batched(bands.count, (bands.order + 1L) * columns);
        return Placed.of(target, context, type, layout, packed);
    }

    private int[] call(Form form, List<Operand<T>> d, Operand<T> x, Set<Option> options) {
        BandedMatrix<T> matrix = switch (form) {
            case TRIDIAGONAL -> Tridiagonal.of(context, d.get(0), d.get(1), d.get(2));
            case PERIODIC ->
                Tridiagonal.of(context, d.get(0), d.get(1), d.get(2)).periodic();
            case PENTADIAGONAL -> Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
        };
        matrix = options.contains(Option.UNPIVOTED) ? matrix.withoutPivoting() : matrix;
        matrix = options.contains(Option.TRANSPOSED) ? matrix.transposed() : matrix;
        try (BatchStatus status = context.newStatus(x.count())) {
            if (options.contains(Option.FACTORED)) {
                try (BandedFactors<T> factors = matrix.factor(status)) {
                    factors.solveInPlace(x, status);
                }
            } else {
                matrix.solveInPlace(x, status);
            }
            return status.codes().toIntArray();
        }
    }
}
