package dev.ladder.benchmarks.harness;

import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A GPU context, a clock for whole calls on its stream, and its copy bandwidth. Peers must be set to that stream. */
public final class Card implements AutoCloseable {
    private static final int COPY_LENGTH = 1 << 26;

    private final GpuContext context = Context.gpu();
    private final Arena arena = Arena.ofConfined();
    private final NativeLibrary driver = NativeLibrary.load("CUDA", "libcuda.so.1");
    private final NativeLibrary.Function recordEvent = driver.function("cuEventRecord", 2);
    private final NativeLibrary.Function awaitEvent = driver.function("cuEventSynchronize", 1);
    private final NativeLibrary.Function elapsed = driver.function("cuEventElapsedTime", 3);
    private final MemorySegment millis = arena.allocate(ValueLayout.JAVA_FLOAT);
    private final long start = create(driver, "cuEventCreate", 0);
    private final long stop = create(driver, "cuEventCreate", 0);
    private final double bytesPerSecond = measureCopy();

    public GpuContext context() {
        return context;
    }

    /** Calls a function that returns a handle or size through its first argument. */
    public long create(NativeLibrary library, String symbol, long... rest) {
        MemorySegment handle = arena.allocate(ValueLayout.JAVA_LONG);
        long[] arguments = new long[rest.length + 1];
        arguments[0] = handle.address();
        System.arraycopy(rest, 0, arguments, 1, rest.length);
        library.check(symbol, arguments);
        return handle.get(ValueLayout.JAVA_LONG, 0);
    }

    public List<Timing> race(List<Candidate> candidates) {
        return Race.run(candidates, this::wallSeconds);
    }

    /** From an idle stream until it is idle again. */
    private double wallSeconds(Runnable call) {
        context.synchronize();
        return Race.wallSeconds(() -> {
            call.run();
            context.synchronize();
        });
    }

    /** Leaves out the host's share, which is no part of a floor. */
    private double eventSeconds(Runnable call) {
        NativeLibrary.require("cuEventRecord", recordEvent.call(start, context.stream()));
        call.run();
        NativeLibrary.require("cuEventRecord", recordEvent.call(stop, context.stream()));
        NativeLibrary.require("cuEventSynchronize", awaitEvent.call(stop));
        NativeLibrary.require("cuEventElapsedTime", elapsed.call(millis.address(), start, stop));
        return millis.get(ValueLayout.JAVA_FLOAT, 0) * 1e-3;
    }

    private double measureCopy() {
        try (Buffer<Float64> source =
                        repeat(Buffer.wrap(new Random(1).doubles(1 << 16).toArray()), COPY_LENGTH);
                Buffer<Float64> target = context.allocate(ElementType.FLOAT64, COPY_LENGTH)) {
            Timing copy = Race.run(List.of(Candidate.of("copy", () -> target.copyFrom(source))), this::eventSeconds)
                    .getFirst();
            return 2.0 * COPY_LENGTH * Double.BYTES / copy.seconds();
        }
    }

    /** Returns a device buffer filled with repeats of a host buffer, which is much faster than uploading it all. */
    public <T> Buffer<T> repeat(Buffer<T> period, long length) {
        Buffer<T> buffer = context.allocate(period.type(), length);
        long filled = Math.min(period.length(), length);
        buffer.slice(0, filled).copyFrom(period.slice(0, filled));
        while (filled < length) {
            long more = Math.min(filled, length - filled);
            buffer.slice(filled, more).copyFrom(buffer.slice(0, more));
            filled += more;
        }
        return buffer;
    }

    /** Returns the floor for bytes read plus bytes written. */
    public double floorSeconds(double bytes) {
        return bytes / bytesPerSecond;
    }

    @Override
    public void close() {
        driver.check("cuEventDestroy_v2", start);
        driver.check("cuEventDestroy_v2", stop);
        context.close();
        arena.close();
    }

    @Override
    public String toString() {
        return context + String.format(Locale.ROOT, "; copy %.2f TB/s", bytesPerSecond / 1e12);
    }
}
