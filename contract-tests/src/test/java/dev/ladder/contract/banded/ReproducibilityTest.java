package dev.ladder.contract.banded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Bits depend neither on the threads nor on a member's place and neighbours. */
class ReproducibilityTest {
    private final Random random = new Random(7);

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void aMemberHasTheSameBitsAnywhereInABatch(Target target, ElementType<T> type) {
        int order = 21;
        int count = 48;
        double[] side = Numbers.random(random, type, order);
        // Signed zeros are what exchanges in another lane could most easily change.
        Arrays.fill(side, 0, side.length / 2, -0.0);
        double[] b = IntStream.range(0, count * side.length)
                .mapToDouble(i -> side[i % side.length])
                .toArray();
        try (Rig rig = new Rig(target)) {
            for (Problem.Form form : Problem.Form.values()) {
                Problem<T> others = Problem.mixed(type, form, order, count, random);
                Problem<T> problem = Problem.of(type, form, order, count, (member, row, offset, part) -> {
                    if (member % 3 == 0 && member < count / 2) {
                        return others.part(member, row, offset, part);
                    }
                    return row < order / 2 && offset > 0 ? 0 : others.part(2, row, offset, part);
                });
                for (Arrangement arrangement : List.of(Arrangement.STRIDED, Arrangement.INTERLEAVED)) {
                    Rig.Result result = rig.solve(problem, UnaryOperator.identity(), arrangement, b);
                    for (int member : new int[] {2, 16, 31, count - 1}) {
                        assertArrayEquals(result.member(1), result.member(member));
                    }
                    if (target != Target.GPU) {
                        assertArrayEquals(rig.solve(problem.member(1), side).solution(), result.member(1));
                    }
                }
            }
        }
    }

    @Test
    void threadsAndLanesChangeNoBit() {
        for (ElementType<? extends Scalar> type : List.of(ElementType.FLOAT64, ElementType.FLOAT32)) {
            assertSameBits(Problem.dominant(type, Problem.Form.TRIDIAGONAL, 70_003, 1, random), 1);
            assertSameBits(Problem.dominant(type, Problem.Form.PERIODIC, 70_003, 1, random), 1);
            assertSameBits(Problem.dominant(type, Problem.Form.TRIDIAGONAL, 1024, 329, random), 1);
            assertSameBits(Problem.dominant(type, Problem.Form.TRIDIAGONAL, 301, 1, random), 500);
            assertSameBits(Problem.mixed(type, Problem.Form.PENTADIAGONAL, 40, 1701, random), 1);
            assertSameBits(Problem.mixed(type, Problem.Form.TRIDIAGONAL, 40, 1, random), 1701);
        }
    }

    private <T extends Scalar> void assertSameBits(Problem<T> problem, int columns) {
        double[] b = Numbers.random(random, problem.type(), problem.order() * problem.count() * columns);
        List<double[]> solutions = new ArrayList<>();
        for (Context context : List.of(Context.scalarCpu(1), Context.cpu(1), Context.cpu(5))) {
            try (Rig rig = new Rig(Target.VECTOR, context)) {
                solutions.add(rig.solve(problem, UnaryOperator.identity(), Arrangement.STRIDED, b)
                        .solution());
                assertArrayEquals(solutions.getFirst(), solutions.getLast());
            }
        }
        assertThat(problem.backwardError(solutions.getFirst(), b)).isLessThan(4);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void factorsOutliveTheirDiagonalsAndServeManyThreads(Target target) {
        ElementType<Float64> type = ElementType.FLOAT64;
        Problem<Float64> problem = Problem.mixed(type, Problem.Form.TRIDIAGONAL, 30, 20, random);
        try (Rig rig = new Rig(target)) {
            Rig.Staged<Float64> staged = rig.stage(problem, Arrangement.STRIDED);
            try (BandedFactors<Float64> factors = staged.matrix().factor()) {
                for (Placed<Float64> diagonal : staged.diagonals()) {
                    Buffer<Float64> buffer = diagonal.operand().buffer(0);
                    buffer.copyFrom(Buffer.wrap(new double[(int) buffer.length()]));
                    buffer.close();
                }
                IntStream.range(0, 16).parallel().forEach(seed -> {
                    double[] b = Numbers.random(new Random(seed), type, 600);
                    assertThat(problem.backwardError(factors.solve(b), b)).isLessThan(4);
                });
            }
        }
    }
}
