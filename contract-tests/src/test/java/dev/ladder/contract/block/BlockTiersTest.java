package dev.ladder.contract.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.block.Rig.Result;
import dev.ladder.contract.block.Rig.Route;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plain and vector kernels give the same bits, also with factors that the other has made. */
class BlockTiersTest {
    private static final String TYPES = "dev.ladder.contract.block.BlockSolveTest#types";

    private static Rig rig(String vectors) {
        String before = System.setProperty("ladder.vectors", vectors);
        try {
            return new Rig(Target.VECTOR, Context.cpu(1), () -> Arrangement.STRIDED);
        } finally {
            System.setProperty("ladder.vectors", before == null ? "auto" : before);
        }
    }

    @ParameterizedTest
    @MethodSource(TYPES)
    <T extends Scalar> void theTierChangesNoBit(ElementType<T> type) {
        Random random = new Random(1);
        try (Rig plain = rig("never");
                Rig vector = rig("always");
                Rig inTurn = rig("in_turn")) {
            for (int[] shape : new int[][] {{3, 6}, {17, 3}}) {
                for (Batch<T> batch : List.of(
                        BlockDoubtTest.mixed(type, shape, random),
                        new Batch<>(type, shape[0], shape[1], 19).general(random),
                        new Batch<>(type, shape[0] + 6, shape[1], 1).smoother(random))) {
                    double[] b = Numbers.random(random, type, batch.order * 2 * batch.count);
                    for (Route route : Route.values()) {
                        Result expected = plain.solve(route, batch, 2, b);
                        for (Rig rig : List.of(vector, inTurn, inTurn)) {
                            Result result = rig.solve(route, batch, 2, b);
                            assertThat(result.codes()).isEqualTo(expected.codes());
                            BlockDoubtTest.assertSameBits(result.x(), expected.x());
                        }
                    }
                }
            }
        }
    }

    /** Each factorization starts on another tier, and its solves alternate. */
    @ParameterizedTest
    @MethodSource(TYPES)
    <T extends Scalar> void storedFactorsServeBothTiers(ElementType<T> type) {
        Random random = new Random(2);
        try (Rig plain = rig("never");
                Rig rig = rig("in_turn")) {
            for (int[] shape : new int[][] {{3, 6}, {17, 3}}) {
                Batch<T> batch = BlockDoubtTest.mixed(type, shape, random);
                double[] b = BlockDoubtTest.sides(batch, 1, random);
                double[] expected = plain.solve(Route.PIVOTED, batch, 1, b).x();
                BlockTridiagonal<T> matrix = BlockTridiagonal.of(
                        rig.context(),
                        rig.place(batch, batch.lower).operand(),
                        rig.place(batch, batch.diagonal).operand(),
                        rig.place(batch, batch.upper).operand());
                for (int made = 0; made < 3; made++) {
                    try (var status = rig.context().newStatus(batch.count);
                            BlockFactors<T> factors = matrix.factor(status)) {
                        for (int solve = 0; solve < 5; solve++) {
                            Placed<T> x = rig.place(type, batch.order, 1, batch.count, b);
                            factors.solveInPlace(x.operand(), status);
                            BlockDoubtTest.assertSameBits(x.read(), expected);
                        }
                    }
                }
            }
        }
    }
}
