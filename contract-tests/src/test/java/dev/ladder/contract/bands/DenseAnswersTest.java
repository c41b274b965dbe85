package dev.ladder.contract.bands;

import dev.ladder.Context;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.GeneralBand;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.data.Transpose;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Solutions, determinants and inverses of mixed batches in random layouts, against dense elimination. */
class DenseAnswersTest {
    private static final List<Square.Kind> GENERAL =
            List.of(Square.Kind.DOMINANT, Square.Kind.EXCHANGED, Square.Kind.DOMINANT);
    private static final List<Square.Kind> HERMITIAN =
            List.of(Square.Kind.DEFINITE, Square.Kind.INDEFINITE, Square.Kind.DEFINITE);

    /** The order, the diagonals below and above, and the count. */
    private static final int[][] SHAPES = {
        {1, 0, 0, 1}, {2, 3, 1, 2}, {9, 0, 3, 3}, {12, 3, 3, 1}, {41, 3, 2, 19}, {37, 5, 9, 10}, {50, 17, 17, 1}
    };

    private final Random random = new Random(19);

    private <T extends Scalar> Members<T> members(
            Target target,
            Context context,
            ElementType<T> type,
            int order,
            int count,
            List<Square.Kind> kinds,
            BiPredicate<Integer, Integer> holds) {
        List<Square> matrices = IntStream.range(0, count)
                .mapToObj(member -> Square.random(random, type, order, kinds.get(member % kinds.size()), holds))
                .toList();
        return new Members<>(target, context, type, random, matrices);
    }

    private static <T extends Scalar> void check(Members<T> members, BandedMatrix<T> a, int below, int above) {
        int sides = a.count() == 1 ? 3 : a.count();
        for (Transpose transpose : Transpose.values()) {
            members.checkSolve(a, transpose, 1 + transpose.ordinal(), a.count());
        }
        members.checkSolve(a, Transpose.NONE, 9, sides);
        try (BandedFactors<T> factors = a.factor()) {
            members.checkSolve(factors, Transpose.NONE, 1, sides);
            members.checkSolve(factors, Transpose.CONJUGATE_TRANSPOSE, 2, sides);
            members.checkQueries(factors, below, above);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void generalBands(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (int[] shape : SHAPES) {
                int below = shape[1];
                int above = shape[2];
                Members<T> members = members(
                        target, context, type, shape[0], shape[3], GENERAL, (i, j) -> i - j <= below && j - i <= above);
                check(members, GeneralBand.of(context, below, members.diagonals(-below, above)), below, above);
                for (int unused : new int[] {0, below}) {
                    Operand<T> storage = members.operand(
                            unused + below + above + 1,
                            shape[0],
                            (i, j) -> i < unused ? -1 : i - unused - above + j,
                            (_, j) -> j);
                    members.checkSolve(
                            GeneralBand.ofLapack(context, below, above, storage), Transpose.NONE, 1, shape[3]);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void bandsFromEitherTriangle(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (int[] shape : SHAPES) {
                int width = shape[2];
                Members<T> members = members(
                        target, context, type, shape[0], shape[3], HERMITIAN, (i, j) -> Math.abs(i - j) <= width);
                List<Operand<T>> lower = members.diagonals(-width, 0);
                check(
                        members,
                        width == 1
                                ? Tridiagonal.positiveDefinite(context, lower.get(0), lower.get(1))
                                : GeneralBand.of(context, width, lower).positiveDefinite(),
                        width,
                        width);
                Operand<T> upper = members.operand(width + 1, shape[0], (i, j) -> i - width + j, (_, j) -> j);
                check(members, GeneralBand.ofLapack(context, 0, width, upper).positiveDefinite(), width, width);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void narrowBands(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (int order : new int[] {1, 2, 3, 23}) {
                for (int width : new int[] {1, 2}) {
                    Members<T> members =
                            members(target, context, type, order, 11, GENERAL, (i, j) -> Math.abs(i - j) <= width);
                    boolean transposed = order % 2 == 1;
                    List<Operand<T>> d = IntStream.rangeClosed(-width, width)
                            .mapToObj(k -> members.operand(
                                    order, 1, (i, _) -> transposed ? i + k : i, (i, _) -> transposed ? i : i + k))
                            .toList();
                    BandedMatrix<T> a = width == 1
                            ? Tridiagonal.of(context, d.get(0), d.get(1), d.get(2))
                            : Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
                    try (BandedFactors<T> factors = (transposed ? a.transposed() : a).factor()) {
                        members.checkQueries(factors, width, width);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void rings(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (int n : new int[] {3, 8, 13}) {
                Members<T> members =
                        members(target, context, type, n, 2, GENERAL, (i, j) -> Math.floorMod(j - i + 1, n) <= 2);
                List<Operand<T>> d = IntStream.rangeClosed(-1, 1)
                        .mapToObj(k -> members.operand(n, 1, (i, _) -> i, (i, _) -> Math.floorMod(i + k, n)))
                        .toList();
                try (BandedFactors<T> factors = Tridiagonal.of(context, d.get(0), d.get(1), d.get(2))
                        .periodic()
                        .factor()) {
                    members.checkDeterminants(factors);
                    List<Buffer<T>> band = factors.inverseBand();
                    IntStream.rangeClosed(-1, 1)
                            .forEach(k -> members.checkInverse(
                                    band.get(k + 1), n, 1, (i, _) -> i, (i, _) -> Math.floorMod(i + k, n)));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void pentadiagonalRings(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            for (int n : new int[] {5, 6, 7, 8, 9, 30}) {
                int count = n % 3 == 0 ? 1 : 10;
                Members<T> members =
                        members(target, context, type, n, count, GENERAL, (i, j) -> Math.floorMod(j - i + 2, n) <= 4);
                List<Operand<T>> d = IntStream.rangeClosed(-2, 2)
                        .mapToObj(k -> members.operand(n, 1, (i, _) -> i, (i, _) -> Math.floorMod(i + k, n)))
                        .toList();
                Pentadiagonal<T> a = Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4))
                        .periodic();
                try (BandedFactors<T> factors = a.factor()) {
                    for (Transpose transpose : Transpose.values()) {
                        members.checkSolve(a, transpose, 1 + transpose.ordinal(), 10);
                        members.checkSolve(factors, transpose, 2, 10);
                    }
                    members.checkDeterminants(factors);
                    List<Buffer<T>> band = factors.inverseBand();
                    IntStream.rangeClosed(-2, 2)
                            .forEach(k -> members.checkInverse(
                                    band.get(k + 2), n, 1, (i, _) -> i, (i, _) -> Math.floorMod(i + k, n)));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_TYPES)
    <T extends Scalar> void blocks(Target target, ElementType<T> type) {
        try (Context context = target.open()) {
            // The block size, the blocks and the count.
            for (int[] shape : new int[][] {
                {1, 7, 3}, {2, 9, 1}, {3, 1, 1}, {3, 5, 1}, {4, 6, 1}, {4, 9, 11}, {9, 4, 1}, {17, 3, 2}
            }) {
                checkBlocks(target, context, type, shape, false);
                checkBlocks(target, context, type, shape, true);
            }
        }
    }

    private <T extends Scalar> void checkBlocks(
            Target target, Context context, ElementType<T> type, int[] shape, boolean hermitian) {
        int size = shape[0];
        int order = size * shape[1];
        Members<T> members = members(
                target,
                context,
                type,
                order,
                shape[2],
                hermitian ? HERMITIAN : GENERAL,
                (i, j) -> Math.abs(i / size - j / size) <= 1);
        IntBinaryOperator row = (i, j) -> j - j % size + i;
        Operand<T> lower = members.operand(size, order - size, (i, j) -> row.applyAsInt(i, j) + size, (_, j) -> j);
        Operand<T> diagonal = members.operand(size, order, row, (i, j) -> hermitian && i < j % size ? -1 : j);
        BlockTridiagonal<T> a = hermitian
                ? BlockTridiagonal.positiveDefinite(context, lower, diagonal)
                : BlockTridiagonal.of(
                        context, lower, diagonal, members.operand(size, order - size, row, (_, j) -> j + size));
        members.checkSolve(a, Transpose.NONE, 1, shape[2]);
        members.checkSolve(a, Transpose.TRANSPOSE, 2, shape[2]);
        try (BlockFactors<T> factors = a.factor()) {
            members.checkDeterminants(factors);
            members.checkInverse(factors.inverseDiagonal(), order, 1, (i, _) -> i, (i, _) -> i);
            members.checkInverse(factors.inverseDiagonalBlocks(), size, order, row, (_, j) -> j);
            members.checkSolve(factors, Transpose.NONE, 1, shape[2]);
        }
    }
}
