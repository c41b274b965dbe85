package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import dev.ladder.data.Int32;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** geblttrf's info, and its factors passed on to geblttrs. */
class BlockInfoTest {
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void anEmptyFactorizationZeroesInfoAndNeedsNothingElse(Target target) {
        for (Routine routine : Routine.all().stream()
                .filter(each -> each.name().startsWith("geblttrf"))
                .toList()) {
            for (String size : List.of("nb", "nblocks")) {
                routine.test(target, example -> {
                    Buffer<Int32> info = example.get("info");
                    int count = example.leastLengths.get("info").intValue();
                    Map<String, Object> bare = RefusalsTest.withoutArrays(example, List.of());
                    bare.put(size, 0);
                    example.assertWritesNothing(Status.INVALID_POINTER, bare);
                    bare.put("info", info.slice(0, count - 1));
                    example.assertWritesNothing(Status.INVALID_SIZE, bare);
                    bare.put("info", info);
                    assertThat(example.run(bare)).isEqualTo(Status.SUCCESS);
                    assertThat(info.toIntArray()).startsWith(new int[count]).endsWith(-77, -77);
                });
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void infoNamesTheFirstZeroPivotAndSoundMembersAreSolved(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Buffer<Float64> ones = context.copyOf(new double[] {1, 1});
            Buffer<Float64> b = context.copyOf(new double[] {4, 4, 4, 1, 2, 1, 0, 2, 2});
            Buffer<Float64> c = context.copyOf(new double[] {1, 1, 1, 1, 1, 1});
            Buffer<Float64> x = context.copyOf(new double[] {6, 12, 14, 6, 12, 14, 6, 12, 14});
            Buffer<Int32> info = context.copyOf(Example.unset(3));
            assertThat(RocSolver.geblttrf_npvt_strided_batched(handle, 1, 3, ones, 1, 0, b, 1, 3, c, 1, 2, info, 3))
                    .isEqualTo(Status.SUCCESS);
            assertThat(info.toIntArray()).containsExactly(0, 3, 1);
            assertThat(RocSolver.geblttrs_npvt_strided_batched(
                            handle, 1, 3, 1, ones, 1, 0, b, 1, 3, c, 1, 2, x, 1, 3, 3))
                    .isEqualTo(Status.SUCCESS);
            assertThat(x.slice(0, 3).toDoubleArray()).containsExactly(new double[] {1, 2, 3}, within(1e-14));
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void oneBlockNeedsNeitherAnorC(Target target) {
        for (Routine routine : Routine.all().stream()
                .filter(each -> each.name().startsWith("geblttr"))
                .toList()) {
            routine.test(
                    target,
                    ElementType.FLOAT64,
                    new Routine.Size(4, 1, 3),
                    example -> example.with("A", null).with("C", null).assertSolves());
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void refusesStridesThatOverlapOrLeaveTheBuffer(Target target) {
        Routine.named("geblttrf_npvt_strided_batched").test(target, example -> {
            example.assertWritesNothing(Status.INVALID_VALUE, "strideB", 1L);
            example.assertWritesNothing(Status.INVALID_VALUE, "C", example.get("B"));
            example.assertWritesNothing(Status.INVALID_SIZE, "strideB", -1000L);
            example.assertWritesNothing(Status.INVALID_SIZE, "strideB", Long.MAX_VALUE);
            example.assertWritesNothing(Status.INVALID_SIZE, "nblocks", Integer.MAX_VALUE);
        });
    }
}
