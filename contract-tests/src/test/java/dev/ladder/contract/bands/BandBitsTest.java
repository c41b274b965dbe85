package dev.ladder.contract.bands;

import static dev.ladder.contract.bands.BandData.filled;
import static dev.ladder.contract.bands.BandData.laplacians;
import static dev.ladder.contract.bands.BandData.operands;
import static dev.ladder.contract.bands.BandData.widened;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.banded.GeneralBand;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A wide band has the same bits in either tier, and whatever its neighbours in a batch. */
class BandBitsTest {
    @Test
    void bitsDependOnNeitherTheTierNorTheNeighbours() {
        double[] shifts = IntStream.range(0, 40)
                .mapToDouble(k -> k % 3 == 0 ? 1 : k % 3 == 1 ? -37.3 : 1e-3)
                .toArray();
        double[][] diagonals = laplacians(new Random(4), 100, shifts);
        Arrays.setAll(diagonals[0], k -> k % 7 == 0 ? -diagonals[0][k] / 4 : diagonals[0][k] * (k % 5 == 0 ? 1.01 : 1));
        double[] b = new Random(5).doubles(4000).toArray();
        List<double[]> solutions = new ArrayList<>();
        String before = System.getProperty("ladder.vectors", "auto");
        try {
            for (String tier : List.of("always", "never", "in_turn")) {
                System.setProperty("ladder.vectors", tier);
                try (Context context = Context.cpu(2)) {
                    solutions.add(GeneralBand.of(
                                    context, 3, operands(Target.VECTOR, context, ElementType.FLOAT64, 40, diagonals))
                            .positiveDefinite()
                            .solve(b));
                }
            }
        } finally {
            System.setProperty("ladder.vectors", before);
        }
        assertThat(solutions).allSatisfy(x -> assertThat(x).containsExactly(solutions.getFirst()));
        double[][] first = new double[4][];
        Arrays.setAll(first, k -> Arrays.copyOf(diagonals[k], 97 + k));
        assertThat(solutions.getFirst())
                .startsWith(GeneralBand.of(3, first).positiveDefinite().solve(Arrays.copyOf(b, 100)));
    }

    @Test
    void oneWideSystemHasTheSameBitsWithAndWithoutVectors() {
        Random random = new Random(7);
        for (ElementType<? extends Scalar> type : Target.TYPES) {
            compareTiers(type, random);
        }
    }

    private static <T extends Scalar> void compareTiers(ElementType<T> type, Random random) {
        int order = 150;
        List<Operand<T>> diagonals = IntStream.rangeClosed(-19, 11)
                .mapToObj(k -> Numbers.wrap(
                                type, k == 0 ? widened(type, filled(order, 77)) : Numbers.random(random, type, order))
                        .as(Layout.vector(order - Math.abs(k))))
                .toList();
        double[] b = Numbers.random(random, type, order);
        List<double[]> solutions = new ArrayList<>();
        for (Target target : List.of(Target.SCALAR, Target.VECTOR)) {
            try (Context context = target.open()) {
                Buffer<T> x = Numbers.wrap(type, b.clone());
                GeneralBand.of(context, 19, diagonals).solveInPlace(x);
                GeneralBand.of(context, 19, diagonals.subList(0, 20))
                        .positiveDefinite()
                        .solveInPlace(x);
                solutions.add(Numbers.read(x));
            }
        }
        assertThat(solutions.getLast()).containsExactly(solutions.getFirst());
    }
}
