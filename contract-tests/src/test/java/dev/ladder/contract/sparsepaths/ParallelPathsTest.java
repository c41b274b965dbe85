package dev.ladder.contract.sparsepaths;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.BatchStatus.Outcome;
import dev.ladder.Context;
import dev.ladder.contract.sparsepaths.Family.Kind;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparseMatrix;
import dev.ladder.data.Transpose;
import dev.ladder.sparse.SparseAnalysis;
import dev.ladder.sparse.SparseBatch;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import dev.ladder.sparse.SparseOrdering;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Reaches each way in which a back end spreads a batch over its hardware. Every member's outcome is checked, because the
 * host would otherwise mend a kernel's mistakes by pivoting afresh.
 */
class ParallelPathsTest {
    private static final int DISTINCT_MEMBERS = 5;

    static Stream<Arguments> parallelTargets() {
        return Target.withTypes()
                .filter(arguments -> List.of(Target.VECTOR, Target.GPU)
                        .contains((Target) arguments.get()[0]));
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void smallMatrices(Target target, ElementType<T> type) {
        try (Trial<T> trial = new Trial<>(target, type, new Family(type, Kind.HERMITIAN, 7, 0.5), false)) {
            for (int count : new int[] {2, 67, 241, 479}) {
                trial.solve(count, 1, Transpose.NONE);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void theSizeOfABatchDoesNotChangeAnyBit(Target target, ElementType<T> type) {
        for (Kind kind : List.of(Kind.REDUCIBLE, Kind.ONE_TRIANGLE)) {
            try (Trial<T> trial = new Trial<>(target, type, new Family(type, kind, 26, 0.08), kind == Kind.REDUCIBLE)) {
                double[] alone = trial.solve(1, 1, Transpose.NONE);
                for (int count : new int[] {3, 10, 67, 241, 479}) {
                    assertThat(trial.solve(count, 1, Transpose.NONE)).startsWith(alone);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void transposesWithSeveralColumns(Target target, ElementType<T> type) {
        for (Kind kind : Kind.values()) {
            for (boolean refines : new boolean[] {false, true}) {
                try (Trial<T> trial = new Trial<>(target, type, new Family(type, kind, 70, 0.04), refines)) {
                    for (Transpose transpose : Transpose.values()) {
                        trial.solve(2, 3, transpose);
                        trial.solve(17, 2, transpose);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void heavyFill(Target target, ElementType<T> type) {
        for (Kind kind : List.of(Kind.REDUCIBLE, Kind.HERMITIAN)) {
            try (Trial<T> trial = new Trial<>(target, type, new Family(type, kind, 140, 0.5), false)) {
                trial.solve(2, 1, Transpose.CONJUGATE_TRANSPOSE);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void heavyFillInMembersThatLieSideBySide(Target target, ElementType<T> type) {
        try (Trial<T> trial = new Trial<>(target, type, new Family(type, Kind.REDUCIBLE, 130, 0.12), false)) {
            assertThat(trial.solve(241, 1, Transpose.NONE)).startsWith(trial.solve(2, 1, Transpose.NONE));
        }
    }

    /** A GPU gets a tree of dense fronts, with dozens of small ones under a root of several tiles. */
    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void heavyFillFromFewEntries(Target target, ElementType<T> type) {
        for (Kind kind : List.of(Kind.REDUCIBLE, Kind.ONE_TRIANGLE)) {
            try (Trial<T> trial = new Trial<>(target, type, new Family(type, kind, 460, 0.013, 460, 20), false)) {
                double[] alone = trial.solve(1, 1, Transpose.NONE);
                trial.values.get(1)[7] = Double.longBitsToDouble(-1);
                trial.spoilt = 1;
                assertThat(trial.solve(3, 1, Transpose.NONE)).startsWith(alone);
            }
        }
    }

    /** The symmetric pattern would take far more work, so a GPU goes row by row. */
    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void heavyFillOnOneSide(Target target, ElementType<T> type) {
        Family family = new Family(type, Kind.REDUCIBLE, 800, 0.15, 48, 120);
        SparseOptions natural = SparseOptions.defaults().withOrdering(SparseOrdering.NATURAL);
        try (Trial<T> trial = new Trial<>(target, type, family, natural.withRefinement(false))) {
            trial.solve(2, 1, Transpose.NONE);
        }
    }

    @Tag("sanitizer")
    @ParameterizedTest
    @MethodSource("parallelTargets")
    <T extends Scalar> void aNanWithAllBitsSetSpoilsOnlyItsMember(Target target, ElementType<T> type) {
        try (Trial<T> trial = new Trial<>(target, type, new Family(type, Kind.REDUCIBLE, 16, 0.1), true)) {
            trial.values.get(1)[7] = Double.longBitsToDouble(-1);
            trial.spoilt = 1;
            trial.solve(3, 2, Transpose.TRANSPOSE);
        }
    }

    /** Batches that repeat a few members, whose solutions are known. */
    private static final class Trial<T extends Scalar> implements AutoCloseable {
        private final Target target;
        private final Context context;
        private final ElementType<T> type;
        private final Family family;
        private final List<double[]> values;
        private final SparseFactorization<T> first;
        private int spoilt = -1;

        Trial(Target target, ElementType<T> type, Family family, boolean refines) {
            this(target, type, family, SparseOptions.defaults().withRefinement(refines));
        }

        Trial(Target target, ElementType<T> type, Family family, SparseOptions given) {
            this.target = target;
            this.context = target.open();
            this.type = type;
            this.family = family;
            this.values = Stream.generate(family::draw).limit(DISTINCT_MEMBERS).toList();
            SparseMatrix<T> matrix = SparseMatrix.of(family.pattern, Numbers.wrap(type, family.draw()));
            SparseOptions options = given.withOneTriangle(family.kind == Kind.ONE_TRIANGLE);
            this.first = family.kind == Kind.REDUCIBLE
                    ? SparseLu.factor(context, matrix, SparseAnalysis.forLu(family.pattern, options))
                    : SparseCholesky.factor(context, matrix, SparseAnalysis.forCholesky(family.pattern, options));
        }

        /** Checks a batch, and returns its solutions. */
        double[] solve(int count, int columns, Transpose transpose) {
            double[] x = Numbers.random(new Random(1), type, family.order * columns);
            List<double[]> sides =
                    values.stream().map(a -> family.times(a, x, transpose)).toList();
            Layout vectors = Layout.matrix(family.order, columns).batched(count, (long) family.order * columns + 1);
            Layout entries = Layout.interleaved(family.pattern.entries(), count);
            Placed<T> a = Placed.of(target, context, type, entries, repeated(values, count));
            Placed<T> b = Placed.of(target, context, type, vectors, repeated(sides, count));
            double[] given = b.read();
            BatchStatus status = context.newStatus(count);
            try (SparseBatch<T> batch = first.batch(count)) {
                batch.refactor(a.operand(), status);
                batch.solveInPlace(b.operand(), transpose, status);
            }
            a.assertUntouched();
            double[] solved = b.read();
            for (int member = 0; member < count; member++) {
                double[] got = Arrays.copyOfRange(solved, member * x.length, (member + 1) * x.length);
                assertThat(status.outcome(member)).isEqualTo(member == spoilt ? Outcome.NOT_FINITE : Outcome.OK);
                if (member == spoilt) {
                    assertThat(Arrays.mismatch(got, 0, x.length, given, member * x.length, (member + 1) * x.length))
                            .isNegative();
                } else {
                    assertThat(Numbers.relativeError(got, x)).isLessThan(16 * type.epsilon());
                }
            }
            return solved;
        }

        private static double[] repeated(List<double[]> members, int count) {
            return IntStream.range(0, count)
                    .mapToObj(member -> members.get(member % members.size()))
                    .flatMapToDouble(Arrays::stream)
                    .toArray();
        }

        @Override
        public void close() {
            first.close();
            context.close();
        }
    }
}
