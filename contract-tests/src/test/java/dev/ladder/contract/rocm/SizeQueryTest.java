package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Backend;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The size query computes nothing, and bounds what the call then takes. */
class SizeQueryTest {
    private static final List<Routine.Size> SIZES = List.of(
            Routine.Size.SMALL, new Routine.Size(3, 40, 70), new Routine.Size(5, 3000, 2), new Routine.Size(33, 6, 3));

    @ParameterizedTest
    @MethodSource(Routine.ON_TARGETS)
    void isATrueBound(Target target, Routine routine) {
        boolean grows = routine.name().startsWith("g");
        for (Routine.Size size : grows ? SIZES : SIZES.subList(0, 1)) {
            for (ElementType<? extends Scalar> type :
                    List.of(routine.types().getFirst(), routine.types().getLast())) {
                routine.test(target, type, size, example -> {
                    long bound = query(example, Map.of());
                    assertThat(bound % 64).isZero();
                    assertThat(query(example, RefusalsTest.withoutArrays(example, List.of())))
                            .isGreaterThanOrEqualTo(bound);
                    example.assertSolves();
                    assertThat(Backend.of(example.context).workspaceBytes())
                            .as("%s %s", type, size)
                            .isLessThanOrEqualTo(bound);
                });
            }
        }
    }

    private static long query(Example<?> example, Map<String, Object> changes) {
        long[] bytes = {-1};
        assertThat(Handle.startDeviceMemorySizeQuery(example.handle)).isEqualTo(Status.SUCCESS);
        Status first = example.run(changes);
        example.assertWritesNothing(Status.SIZE_UNCHANGED, changes);
        assertThat(Handle.stopDeviceMemorySizeQuery(example.handle, bytes)).isEqualTo(Status.SUCCESS);
        assertThat(first).isEqualTo(bytes[0] > 0 ? Status.SIZE_INCREASED : Status.SIZE_UNCHANGED);
        return bytes[0];
    }

    @ParameterizedTest
    @MethodSource(Routine.ON_TARGETS)
    void checksSizesAndFindsNothingForAnEmptyProblem(Target target, Routine routine) {
        routine.test(target, example -> {
            example.quickReturns.forEach(
                    quick -> assertThat(query(example, quick.sizes())).isZero());
            Handle.startDeviceMemorySizeQuery(example.handle);
            example.leastSizes.keySet().stream()
                    .filter(name -> !name.equals("batchStride"))
                    .forEach(name -> example.assertWritesNothing(example.badSize(), name, -1));
        });
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void keepsTheMaximumOfItsCalls(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            IntFunction<Status> solve = nrhs ->
                    RocSolver.csrrf_solve(handle, 1000, nrhs, 0, null, null, null, null, null, null, 1000, null);
            long[] alone = new long[1];
            long[] together = new long[1];
            Handle.startDeviceMemorySizeQuery(handle);
            solve.apply(500);
            Handle.stopDeviceMemorySizeQuery(handle, alone);

            Handle.startDeviceMemorySizeQuery(handle);
            assertThat(Stream.of(1, 500, 2).map(solve::apply))
                    .containsExactly(Status.SIZE_INCREASED, Status.SIZE_INCREASED, Status.SIZE_UNCHANGED);
            Handle.stopDeviceMemorySizeQuery(handle, together);
            assertThat(together[0]).isEqualTo(alone[0]).isGreaterThanOrEqualTo(1000 * 500 * Double.BYTES);
        }
    }
}
