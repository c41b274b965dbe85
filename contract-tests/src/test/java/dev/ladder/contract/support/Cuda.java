package dev.ladder.contract.support;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Collections;
import java.util.stream.LongStream;

/** Calls the CUDA driver as a program beside Ladder would. */
public final class Cuda {
    private static final SymbolLookup DRIVER = SymbolLookup.libraryLookup("libcuda.so.1", Arena.global());
    private static final int BUSY_MICROSECONDS = 100_000;

    private Cuda() {}

    public static void call(String function, long... arguments) {
        assertEquals(0, result(function, arguments), function);
    }

    public static int result(String function, long... arguments) {
        MemoryLayout[] words = Collections.nCopies(arguments.length, JAVA_LONG).toArray(MemoryLayout[]::new);
        try {
            return (int) Linker.nativeLinker()
                    .downcallHandle(DRIVER.findOrThrow(function), FunctionDescriptor.of(JAVA_INT, words))
                    .asSpreader(long[].class, arguments.length)
                    .invokeExact(arguments);
        } catch (Throwable e) {
            throw new AssertionError(function, e);
        }
    }

    /** Calls a function whose first argument receives its result. */
    public static long query(String function, long... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment answer = arena.allocate(JAVA_LONG);
            call(
                    function,
                    LongStream.concat(LongStream.of(answer.address()), LongStream.of(arguments))
                            .toArray());
            return answer.get(JAVA_LONG, 0);
        }
    }

    /** Returns a stream that does not wait for the default one. */
    public static long createStream() {
        return query("cuStreamCreate", 1);
    }

    /** Holds up the later work of a stream for a while. */
    public static void keepBusy(long stream) {
        long sleep = Linker.nativeLinker().defaultLookup().findOrThrow("usleep").address();
        call("cuLaunchHostFunc", stream, sleep, BUSY_MICROSECONDS);
    }
}
