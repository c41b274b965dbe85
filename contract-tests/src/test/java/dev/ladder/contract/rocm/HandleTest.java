package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.Complex128;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float32;
import dev.ladder.data.Float64;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.HipBlas;
import dev.ladder.rocm.PointerMode;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The accessors, streams and pointer modes. */
class HandleTest {
    @ParameterizedTest
    @MethodSource(Target.ALL)
    void accessorsCheckTheHandleAndThenTheirArgument(Target target) {
        List<Function<Handle, Status>> withNulls = List.of(
                handle -> Handle.getStream(handle, null),
                handle -> Handle.getPointerMode(handle, new PointerMode[0]),
                handle -> RocSolver.create_rfinfo(null, handle),
                handle -> Handle.setPointerMode(handle, null),
                handle -> Handle.setStream(handle, 0),
                handle -> Handle.stopDeviceMemorySizeQuery(handle, null),
                Handle::startDeviceMemorySizeQuery,
                Handle::startDeviceMemorySizeQuery,
                handle -> Handle.stopDeviceMemorySizeQuery(handle, null),
                handle -> Handle.stopDeviceMemorySizeQuery(handle, new long[1]));
        Context context = target.open();
        try (Handle handle = Handle.create(context)) {
            assertThat(withNulls).map(call -> call.apply(null)).containsOnly(Status.INVALID_HANDLE);
            assertThat(withNulls)
                    .map(call -> call.apply(handle))
                    .containsExactly(
                            Status.INVALID_POINTER,
                            Status.INVALID_POINTER,
                            Status.INVALID_POINTER,
                            Status.INVALID_VALUE,
                            Status.SUCCESS,
                            Status.SIZE_QUERY_MISMATCH,
                            Status.SUCCESS,
                            Status.SIZE_QUERY_MISMATCH,
                            Status.INVALID_POINTER,
                            Status.SUCCESS);
            context.close();
            assertThat(withNulls).map(call -> call.apply(handle)).containsOnly(Status.INVALID_HANDLE);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void startsInHostModeOnTheContextsStream(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            PointerMode[] mode = new PointerMode[1];
            Handle.getPointerMode(handle, mode);
            assertThat(mode).containsExactly(PointerMode.HOST);
            Handle.setPointerMode(handle, PointerMode.DEVICE);
            Handle.getPointerMode(handle, mode);
            assertThat(mode).containsExactly(PointerMode.DEVICE);
            long[] stream = {-1};
            Handle.getStream(handle, stream);
            assertThat(stream).containsExactly(context instanceof GpuContext gpu ? gpu.stream() : 0);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void runsOnTheCallersStream(Target target) {
        Routine.named("rot").test(target, example -> {
            if (target != Target.GPU) {
                assertThat(Handle.setStream(example.handle, 7)).isEqualTo(Status.INVALID_VALUE);
                return;
            }
            try (GpuContext other = Context.gpu()) {
                Buffer<Float64> x = example.context.copyOf(new double[] {5});
                Buffer<Float64> y = example.context.copyOf(new double[] {10});
                example.context.synchronize();
                long[] stream = new long[1];
                assertThat(Handle.setStream(example.handle, other.stream())).isEqualTo(Status.SUCCESS);
                Handle.getStream(example.handle, stream);
                assertThat(stream).containsExactly(other.stream());
                assertThat(HipBlas.rot(example.handle, 1, x, 1, y, 1, example.get("c"), example.get("s")))
                        .isEqualTo(Status.SUCCESS);
                other.synchronize();
                assertThat(x.toDoubleArray()).containsExactly(new double[] {11}, within(1e-14));
                Handle.setStream(example.handle, ((GpuContext) example.context).stream());
            }
            example.assertSolves();
        });
    }

    static Stream<Arguments> rotations() {
        return Routine.onTargets()
                .filter(arguments -> arguments.get()[1].toString().startsWith("rot"));
    }

    /** In host mode the coefficients are in Java arrays, and each is read back and compared without waiting. */
    @ParameterizedTest
    @MethodSource("rotations")
    void hostModeGivesTheSameResults(Target target, Routine routine) {
        Context host = Context.scalarCpu(1);
        routine.types()
                .forEach(type -> routine.test(target, type, Routine.Size.SMALL, example -> {
                    Map<String, Object> copies = new HashMap<>();
                    for (String name : example.pointers()) {
                        Context where = name.equals("x") || name.equals("y") ? example.context : host;
                        List<Buffer<?>> copied = buffers(example.get(name)).stream()
                                .<Buffer<?>>map(where::copyOf)
                                .toList();
                        copies.put(name, example.get(name) instanceof List ? copied : copied.getFirst());
                    }
                    example.assertSolves();
                    Handle.setPointerMode(example.handle, PointerMode.HOST);
                    example.assertWritesNothing(Status.SUCCESS, copies);
                    for (String name : example.pointers()) {
                        assertThat(Numbers.relativeError(numbers(copies.get(name)), numbers(example.get(name))))
                                .as(name)
                                .isLessThan(8 * type.epsilon());
                    }
                    if (target == Target.GPU) {
                        example.assertWritesNothing(Status.INVALID_VALUE, Map.of());
                    }
                }));
    }

    private static List<Buffer<?>> buffers(Object argument) {
        return (argument instanceof List<?> list ? list.stream() : Stream.of(argument))
                .<Buffer<?>>map(buffer -> (Buffer<?>) buffer)
                .toList();
    }

    /** The padding counts as 0, so that it does not hide an error. */
    private static double[] numbers(Object argument) {
        return buffers(argument).stream()
                .flatMapToDouble(buffer -> DoubleStream.of(Numbers.read(buffer)))
                .map(number -> Math.abs(number) < 0x1p99 ? number : 0)
                .toArray();
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void identityFlagInHostModeExcusesNullVectors(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Buffer<Float32> param = Buffer.wrap(new float[] {-2, 0, 0, 0, 0});
            assertThat(HipBlas.rotm(handle, 4, null, 1, null, 1, param)).isEqualTo(Status.SUCCESS);
            assertThat(HipBlas.rotmStridedBatched(handle, 4, null, 1, 4, null, 1, 4, param, 0, 2))
                    .isEqualTo(Status.SUCCESS);
            assertThat(HipBlas.rotmStridedBatched(handle, 4, null, 1, 4, null, 1, 4, param, 5, 1))
                    .isEqualTo(Status.INVALID_POINTER);
            assertThat(HipBlas.rotmBatched(handle, 4, null, 1, null, 1, List.of(param), 1))
                    .isEqualTo(Status.INVALID_POINTER);
            assertThat(HipBlas.rotm(handle, 4, null, 1, null, 1, Buffer.wrap(new float[5])))
                    .isEqualTo(Status.INVALID_POINTER);
            Handle.setPointerMode(handle, PointerMode.DEVICE);
            assertThat(HipBlas.rotm(handle, 4, null, 1, null, 1, context.copyOf(param)))
                    .isEqualTo(Status.INVALID_POINTER);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void complexVectorsTakeARealSine(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            Buffer<Complex128> x = target.buffer(context, ElementType.COMPLEX128, 1, 2);
            Buffer<Complex128> y = target.buffer(context, ElementType.COMPLEX128, 4, 8);
            assertThat(HipBlas.rot(
                            handle, 1, x, 1, y, 1, Buffer.wrap(new double[] {0.5}), Buffer.wrap(new double[] {0.25})))
                    .isEqualTo(Status.SUCCESS);
            assertThat(x.toDoubleArray()).containsExactly(1.5, 3);
            assertThat(y.toDoubleArray()).containsExactly(1.75, 3.5);
        }
    }

    @ParameterizedTest
    @MethodSource(Target.ALL)
    void aPointerArrayIsReadAgainByEachCall(Target target) {
        try (Context context = target.open();
                Handle handle = Handle.create(context)) {
            List<Buffer<Float64>> all = Stream.generate(() -> context.copyOf(new double[] {1}))
                    .limit(5)
                    .toList();
            List<Buffer<Float64>> x = new ArrayList<>(all.subList(0, 2));
            Supplier<Status> twice = () -> HipBlas.rotBatched(
                    handle,
                    1,
                    x,
                    1,
                    all.subList(2, 4),
                    1,
                    Buffer.wrap(new double[] {2}),
                    Buffer.wrap(new double[] {0}),
                    2);
            twice.get();
            x.set(1, all.get(4));
            twice.get();
            x.set(1, all.get(0));
            assertThat(twice.get()).isEqualTo(Status.INVALID_VALUE);
            assertThat(all).map(buffer -> buffer.toDoubleArray()[0]).containsExactly(4.0, 2.0, 4.0, 4.0, 2.0);
        }
    }
}
