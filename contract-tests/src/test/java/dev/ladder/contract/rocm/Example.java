package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.ladder.Context;
import dev.ladder.contract.support.Numbers;
import dev.ladder.contract.support.Placed;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Layout;
import dev.ladder.data.Scalar;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.RocSolver;
import dev.ladder.rocm.Status;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A valid call of one routine: its arguments by name and in upstream's order, and the results that it must give. */
final class Example<T extends Scalar> {
    final Target target;
    final Context context;
    final ElementType<T> type;
    final Handle handle;
    final Map<String, Object> arguments = new LinkedHashMap<>();

    /** The least valid value of each size. */
    final Map<String, Integer> leastSizes = new LinkedHashMap<>();

    /** The least length of each array that the call touches. */
    final Map<String, Long> leastLengths = new LinkedHashMap<>();

    final List<QuickReturn> quickReturns = new ArrayList<>();
    private final List<Runnable> checks = new ArrayList<>();
    private final Class<?> library;
    private final String routine;

    /** With these sizes the problem is empty, and exactly these arrays are still required. */
    record QuickReturn(Map<String, Object> sizes, List<String> required) {}

    /** How a batch of arrays is passed. */
    enum Passing {
        IN_ONE_BUFFER,
        AS_LIST
    }

    Example(Class<?> library, String routine, Bench<T> bench) {
        this.library = library;
        this.routine = routine;
        this.target = bench.target();
        this.context = bench.context();
        this.type = bench.type();
        this.handle = bench.handle();
        arguments.put("handle", handle);
    }

    /** Where an example runs. */
    record Bench<T extends Scalar>(Target target, Context context, Handle handle, ElementType<T> type) {}

    Status badSize() {
        return library == RocSolver.class ? Status.INVALID_SIZE : Status.INVALID_VALUE;
    }

    Example<T> with(String name, Object value) {
        arguments.put(name, value);
        return this;
    }

    Example<T> size(String name, int value, int least) {
        leastSizes.put(name, least);
        return with(name, value);
    }

    Example<T> emptyWhen(Map<String, Object> sizes, String... required) {
        quickReturns.add(new QuickReturn(sizes, List.of(required)));
        return this;
    }

    /** Adds an array, packed as for {@link Placed}. It must become {@code after}, or stay as it is if that is null. */
    Example<T> array(String name, ElementType<?> held, Placement placement, double[] before, double[] after) {
        Placed<?> placed = placement.place(target, context, held, before);
        List<? extends Buffer<?>> buffers = placed.operand().buffers();
        leastLengths.put(name, placed.operand().layout().requiredLength());
        checks.add(
                after == null
                        ? placed::assertUntouched
                        : () -> assertThat(Numbers.relativeError(placed.read(), after))
                                .as(name)
                                .isLessThan(64 * type.epsilon()));
        return with(name, placement.passing == Passing.AS_LIST ? buffers : buffers.getFirst());
    }

    /** Where the members of an array lie. */
    record Placement(Passing passing, Layout member, int count, long stride) {
        static Placement of(Layout layout) {
            return new Placement(Passing.IN_ONE_BUFFER, layout, 1, 0);
        }

        Placed<?> place(Target target, Context context, ElementType<?> type, double[] packed) {
            return passing == Passing.AS_LIST
                    ? Placed.inBuffers(target, context, type, member, count, packed)
                    : Placed.of(target, context, type, member.batched(count, stride), packed);
        }
    }

    Example<T> values(String name, double[] before, double[] after) {
        return array(name, type, Placement.of(Layout.vector(before.length / type.parts())), before, after);
    }

    Example<T> ints(String name, int[] before, int[] after) {
        Buffer<Int32> buffer = context.copyOf(padded(before));
        leastLengths.put(name, (long) before.length);
        checks.add(() -> assertArrayEquals(padded(after == null ? before : after), buffer.toIntArray(), name));
        return with(name, buffer);
    }

    private static int[] padded(int[] ints) {
        return IntStream.concat(IntStream.of(ints), IntStream.of(-77, -77)).toArray();
    }

    static int[] unset(int length) {
        return IntStream.generate(() -> -5).limit(length).toArray();
    }

    /** Returns the names of the arguments that can be null, but for the handle. */
    List<String> pointers() {
        return arguments.keySet().stream()
                .skip(1)
                .filter(name -> !(arguments.get(name) instanceof Number))
                .toList();
    }

    @SuppressWarnings("unchecked")
    <A> A get(String name) {
        return (A) arguments.get(name);
    }

    Status run() {
        return run(Map.of());
    }

    Status run(Map<String, Object> changes) {
        return invoke(routine, changed(changes));
    }

    /** Calls the routine's {@code _bufferSizeExt}, which has a size in the place of the buffer. */
    Status bufferSize(Map<String, Object> changes, long[] bytes) {
        Map<String, Object> all = changed(changes);
        all.put("buffer", bytes);
        return invoke(routine + "_bufferSizeExt", all);
    }

    private Map<String, Object> changed(Map<String, Object> changes) {
        assertThat(arguments.keySet()).containsAll(changes.keySet());
        Map<String, Object> all = new LinkedHashMap<>(arguments);
        all.putAll(changes);
        return all;
    }

    private Status invoke(String name, Map<String, Object> all) {
        Method method = Stream.of(library.getMethods())
                .filter(each -> each.getName().equals(name) && each.getParameterCount() == all.size())
                .findFirst()
                .orElseThrow();
        try {
            return (Status) method.invoke(null, all.values().toArray());
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(name + " threw", e);
        }
    }

    void assertSolves() {
        assertThat(run()).as(handle::lastError).isEqualTo(Status.SUCCESS);
        assertResults();
    }

    void assertResults() {
        checks.forEach(Runnable::run);
    }

    /** Asserts the status of a changed call, and that every buffer keeps its bits. */
    void assertWritesNothing(Status expected, Map<String, Object> changes) {
        byte[][] before = snapshot();
        assertThat(run(changes))
                .as(() -> routine + " with " + changes + ": " + handle.lastError())
                .isEqualTo(expected);
        assertArrayEquals(before, snapshot(), () -> routine + " wrote, with " + changes);
    }

    void assertWritesNothing(Status expected, String name, Object value) {
        assertWritesNothing(expected, Collections.singletonMap(name, value));
    }

    private byte[][] snapshot() {
        return arguments.values().stream()
                .flatMap(argument -> argument instanceof List<?> list ? list.stream() : Stream.of(argument))
                .filter(Buffer.class::isInstance)
                .map(buffer -> bytes((Buffer<?>) buffer))
                .toArray(byte[][]::new);
    }

    static <E> byte[] bytes(Buffer<E> buffer) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment copy = arena.allocate(buffer.length() * buffer.type().bytes(), Double.BYTES);
            Buffer.wrap(buffer.type(), copy).copyFrom(buffer);
            return copy.toArray(ValueLayout.JAVA_BYTE);
        }
    }
}
