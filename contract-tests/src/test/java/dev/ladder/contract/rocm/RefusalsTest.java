package dev.ladder.contract.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ladder.Context;
import dev.ladder.contract.support.Target;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.rocm.Handle;
import dev.ladder.rocm.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Spoils each argument of each routine in turn. The status must be exact, and no buffer may change. */
class RefusalsTest {
    @ParameterizedTest
    @MethodSource(Routine.ON_TARGETS)
    void refusesEachBadArgumentAndThenStillWorks(Target target, Routine routine) {
        routine.test(target, example -> {
            refusesHandles(example);
            example.pointers().forEach(name -> example.assertWritesNothing(Status.INVALID_POINTER, name, null));
            example.leastSizes.keySet().forEach(name -> refusesSize(example, name));
            example.leastLengths.keySet().forEach(name -> refusesBuffer(example, name));
            example.assertSolves();
        });
    }

    private static void refusesHandles(Example<?> example) {
        Handle closed = Handle.create(example.context);
        closed.close();
        example.assertWritesNothing(Status.INVALID_HANDLE, "handle", closed);
        Map<String, Object> allBad = withoutArrays(example, List.of());
        example.leastSizes.keySet().forEach(name -> allBad.put(name, -1));
        allBad.put("handle", null);
        example.assertWritesNothing(Status.INVALID_HANDLE, allBad);
        example.assertWritesNothing(Status.INVALID_HANDLE, "handle", null);
    }

    /** Sizes are checked before pointers, but for gpsv's stride. */
    private static void refusesSize(Example<?> example, String name) {
        example.assertWritesNothing(example.badSize(), name, -1);
        example.assertWritesNothing(example.badSize(), name, example.leastSizes.get(name) - 1);
        assertThat(example.handle.lastError()).containsIgnoringCase(name + " is ");
        Map<String, Object> alsoNulls = withoutArrays(example, List.of());
        alsoNulls.put(name, -1);
        boolean afterArrays = name.equals("batchStride") && example.arguments.containsKey("ds");
        example.assertWritesNothing(afterArrays ? Status.INVALID_POINTER : example.badSize(), alsoNulls);
    }

    private static void refusesBuffer(Example<?> example, String name) {
        long least = example.leastLengths.get(name);
        spoil(example, name, example.badSize(), buffer -> buffer.slice(0, least - 1));
        spoil(example, name, Status.INVALID_POINTER, buffer -> {
            Buffer<?> closed = buffer.slice(0, least);
            closed.close();
            return closed;
        });
        if (!name.equals("buffer")) {
            spoil(
                    example,
                    name,
                    Status.INVALID_VALUE,
                    buffer -> example.context.allocate(ElementType.INT8, 8 * buffer.length()));
        }
        if (!name.equals("buffer") && !example.handle.lastError().startsWith("csrrf_analysis")) {
            spoil(
                    example,
                    name,
                    Status.INVALID_VALUE,
                    buffer -> example.context.allocate(ElementType.FLOAT32, 2 * buffer.length()));
        }
        if (example.target == Target.GPU) {
            spoil(example, name, Status.INVALID_VALUE, Context.scalarCpu(1)::copyOf);
        }
        if (example.get(name) instanceof List<?> members) {
            spoil(example, name, Status.INVALID_POINTER, _ -> null);
            example.assertWritesNothing(example.badSize(), name, members.subList(1, members.size()));
            example.assertWritesNothing(example.badSize(), name, List.of());
        }
    }

    /** Spoils a buffer, or the last of a list. */
    private static void spoil(Example<?> example, String name, Status expected, UnaryOperator<Buffer<?>> how) {
        if (example.get(name) instanceof List<?> members) {
            List<Object> spoilt = new ArrayList<>(members);
            spoilt.set(spoilt.size() - 1, how.apply((Buffer<?>) members.getLast()));
            example.assertWritesNothing(expected, name, spoilt);
        } else {
            example.assertWritesNothing(expected, name, how.apply(example.get(name)));
        }
    }

    @ParameterizedTest
    @MethodSource(Routine.ON_TARGETS)
    void quickReturnsNeedOnlyTheArraysThatUpstreamDoes(Target target, Routine routine) {
        routine.test(target, example -> {
            for (Example.QuickReturn quick : example.quickReturns) {
                example.assertWritesNothing(Status.SUCCESS, quick.sizes());
                Map<String, Object> bare = withoutArrays(example, quick.required());
                bare.putAll(quick.sizes());
                example.assertWritesNothing(Status.SUCCESS, bare);
                for (String required : quick.required()) {
                    Map<String, Object> lacking = new HashMap<>(bare);
                    lacking.put(required, null);
                    example.assertWritesNothing(Status.INVALID_POINTER, lacking);
                }
            }
        });
    }

    /** Returns the changes that make every pointer null, but for those kept. */
    static Map<String, Object> withoutArrays(Example<?> example, List<String> kept) {
        Map<String, Object> nulls = new HashMap<>();
        example.pointers().stream().filter(name -> !kept.contains(name)).forEach(name -> nulls.put(name, null));
        return nulls;
    }
}
