package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RfInfo;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The state that the sparse routines keep, and what they make of malformed or unsuitable matrices. */
class RfInfoTest {
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void accessorsCheckTheRfinfoAndThenTheMode(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            RfInfo[] made = new RfInfo[1];
            RfInfo.Mode[] mode = new RfInfo.Mode[1];
            assertThat(RocSolver.create_rfinfo(made, handle)).isEqualTo(Status.SUCCESS);
            assertThat(RocSolver.set_rfinfo_mode(null, null)).isEqualTo(Status.INVALID_POINTER);
            assertThat(RocSolver.set_rfinfo_mode(made[0], null)).isEqualTo(Status.INVALID_VALUE);
            assertThat(RocSolver.get_rfinfo_mode(null, mode)).isEqualTo(Status.INVALID_POINTER);
            assertThat(RocSolver.get_rfinfo_mode(made[0], null)).isEqualTo(Status.INVALID_POINTER);
            assertThat(RocSolver.get_rfinfo_mode(made[0], mode)).isEqualTo(Status.SUCCESS);
            assertThat(mode).containsExactly(RfInfo.Mode.LU);
            assertThat(RocSolver.destroy_rfinfo(null)).isEqualTo(Status.INVALID_POINTER);
            assertThat(RocSolver.destroy_rfinfo(made[0])).isEqualTo(Status.SUCCESS);
            assertThat(RocSolver.get_rfinfo_mode(made[0], mode)).isEqualTo(Status.INVALID_POINTER);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void needsAnAnalysisInThePresentMode(Target target) {
        for (String name : List.of("csrrf_refactlu", "csrrf_refactchol", "csrrf_solve")) {
            RfInfo.Mode mode = name.endsWith("chol") ? RfInfo.Mode.CHOLESKY : RfInfo.Mode.LU;
            RfInfo.Mode other = name.endsWith("chol") ? RfInfo.Mode.LU : RfInfo.Mode.CHOLESKY;
            Routine.named(name).test(target, example -> {
                RfInfo analysed = example.get("rfinfo");
                RfInfo fresh = SparseExamples.rfinfo(example, mode);
                example.assertWritesNothing(Status.INTERNAL_ERROR, "rfinfo", fresh);
                example.assertWritesNothing(Status.SUCCESS, Map.of("rfinfo", fresh, "n", 0));
                fresh.close();
                example.assertWritesNothing(Status.INVALID_POINTER, "rfinfo", fresh);
                if (!name.endsWith("solve")) {
                    SparseExamples.analyse(example, other).assertWritesNothing(Status.INTERNAL_ERROR, Map.of());
                }
                RocSolver.set_rfinfo_mode(analysed, other);
                example.with("rfinfo", analysed).assertWritesNothing(Status.INTERNAL_ERROR, Map.of());
                RocSolver.set_rfinfo_mode(analysed, mode);
                example.assertSolves();
                assertThat(analysed.isExact()).isTrue();
            });
        }
    }

    @ParameterizedTest
    @MethodSource(Target.WITH_REAL_TYPES)
    void choleskySolvesWithoutPivP(Target target, ElementType<? extends Scalar> type) {
        Routine.Maker maker = (name, bench, _) -> SparseExamples.solve(
                new Example<>(RocSolver.class, name, bench).size("n", 3, 0),
                RfInfo.Mode.CHOLESKY,
                SparseExamples.CHOLESKY,
                28,
                46,
                14,
                44,
                58,
                10);
        new Routine("csrrf_solve", true, maker)
                .test(
                        target,
                        type,
                        Routine.Size.SMALL,
                        example -> example.with("pivP", null).assertSolves());
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void refusesMalformedMatricesAndPermutations(Target target) {
        for (String name : List.of("sumlu", "splitlu", "analysis", "refactlu", "refactchol", "solve")) {
            Routine.named("csrrf_" + name).test(target, example -> {
                List<String> outputs =
                        name.equals("sumlu") ? List.of("T") : name.equals("splitlu") ? List.of("L", "U") : List.of();
                for (String array : example.leastLengths.keySet()) {
                    if (array.matches("(ptr|ind|piv).") && !outputs.contains(array.substring(3))) {
                        for (int bad : new int[] {-1, 99}) {
                            int[] ints = example.<Buffer<Int32>>get(array).toIntArray();
                            ints[1] = bad;
                            example.assertWritesNothing(Status.INVALID_VALUE, array, example.context.copyOf(ints));
                        }
                    }
                }
                example.assertSolves();
            });
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void reportsAZeroPivotAndDroppedEntries(Target target) {
        Routine.named("csrrf_refactlu").test(target, example -> {
            RfInfo rfinfo = example.get("rfinfo");
            assertThat(example.run(Map.of("valA", example.context.copyOf(new double[] {1, 3.5, 1, 0, 4.5, 2, 1}))))
                    .isEqualTo(Status.SUCCESS);
            assertThat(rfinfo.outcome()).isEqualTo(BatchStatus.Outcome.BREAKDOWN);
            assertThat(rfinfo.failedPivot()).isEqualTo(2);
            assertThat(rfinfo.isExact()).isFalse();

            Buffer<Int32> withCorner = example.context.copyOf(new int[] {0, 2, 0, 2, 0, 1, 2});
            assertThat(example.run(Map.of("indA", withCorner))).isEqualTo(Status.SUCCESS);
            assertThat(rfinfo.droppedEntries()).isEqualTo(1);
            assertThat(rfinfo.isExact()).isFalse();

            example.assertSolves();
            assertThat(rfinfo.isExact()).isTrue();
        });
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aSolveIsRefusedUntilAFailedRefactorizationIsMadeGood(Target target) {
        int[] columns = SparseExamples.A.ind();
        Map<String, SparseExamples.Matrix> failures = Map.of(
                "broke down in column 2", matrix(columns, 1, 3.5, 1, 0, 4.5, 2, 1),
                "broke down in column 1", matrix(columns, 0.3, 0.7, 1, 3, 0.3 + 1.0 / 3, 0.7, 1),
                "unstable", matrix(columns, 1, 3.5, 1, 0x1p-30, 4.5, 2, 1),
                "NaN", matrix(columns, 1, Double.NaN, 1, 2, 4.5, 2, 1),
                "no place in T for 1 entries", matrix(new int[] {0, 1, 1, 2, 0, 1, 2}, 1, 3.5, 1, 2, 4.5, 2, 1));
        failures.forEach((cause, a) -> Routine.named("csrrf_solve").test(target, example -> {
            Buffer<Float64> valT = example.get("valT");
            Buffer<Float64> sound = example.context.copyOf(valT);
            refactor(example, a);
            example.assertWritesNothing(Status.INVALID_VALUE, Map.of());
            assertThat(example.handle.lastError()).contains(cause);
            refactor(example, SparseExamples.A);
            assertThat(valT.toDoubleArray()).containsExactly(sound.toDoubleArray());
            example.assertSolves();
        }));
    }

    private static SparseExamples.Matrix matrix(int[] columns, double... values) {
        return new SparseExamples.Matrix(SparseExamples.A.ptr(), columns, values);
    }

    private static void refactor(Example<?> solve, SparseExamples.Matrix a) {
        assertThat(RocSolver.csrrf_refactlu(
                        solve.handle,
                        3,
                        a.ind().length,
                        solve.context.copyOf(a.ptr()),
                        solve.context.copyOf(a.ind()),
                        solve.context.copyOf(a.val()),
                        solve.<Integer>get("nnzT"),
                        solve.get("ptrT"),
                        solve.get("indT"),
                        solve.get("valT"),
                        solve.get("pivP"),
                        solve.get("pivQ"),
                        solve.get("rfinfo")))
                .isEqualTo(Status.SUCCESS);
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void anEmptySumIsNeitherReadNorNeeded(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Buffer<Int32> unread = Buffer.wrap(new int[0]);
            Buffer<Int32> ptr = context.copyOf(Example.unset(4));
            assertThat(RocSolver.csrrf_sumlu(
                            handle,
                            2,
                            2,
                            unread,
                            unread,
                            Buffer.wrap(new double[0]),
                            0,
                            unread,
                            null,
                            null,
                            ptr,
                            null,
                            null))
                    .isEqualTo(Status.SUCCESS);
            assertThat(ptr.toIntArray()).containsExactly(0, 0, 0, -5);

            Buffer<Int32> ptrU = context.copyOf(Example.unset(3));
            Buffer<Int32> indL = context.copyOf(Example.unset(2));
            Buffer<Float64> valL = context.copyOf(new double[2]);
            assertThat(RocSolver.csrrf_splitlu(handle, 2, 0, unread, null, null, ptr, indL, valL, ptrU, null, null))
                    .isEqualTo(Status.SUCCESS);
            assertThat(ptr.toIntArray()).containsExactly(0, 1, 2, -5);
            assertThat(indL.toIntArray()).containsExactly(0, 1);
            assertThat(valL.toDoubleArray()).containsExactly(1, 1);
            assertThat(ptrU.toIntArray()).containsExactly(0, 0, 0);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void outlivesTheHandleThatCreatedIt(Target target) {
        Routine.named("csrrf_refactlu").test(target, example -> {
            try (Handle second = Handle.create(example.context)) {
                example.handle.close();
                example.with("handle", second).assertSolves();
            }
        });
    }
}
