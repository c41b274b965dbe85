package dev.ladder.cuda.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/** One launch in the making: give the shape, then the kernel's arguments in order, then {@link #run} it. */
public final class Launch {
    /** The fields of a {@code View<T>}. */
    public static final int VIEW_WORDS = 7;

    private final Gpu gpu;
    private final Kernel kernel;
    private final int[] shape = {1, 1, 1, 1, 1, 1};
    private final List<long[]> arguments = new ArrayList<>();
    /** Keeps operands reachable, and so their pointer tables allocated. */
    private final List<Operand<?>> viewed = new ArrayList<>();

    private int sharedBytes;

    Launch(Gpu gpu, Kernel kernel) {
        this.gpu = gpu;
        this.kernel = kernel;
    }

    public Launch grid(long x) {
        return grid(x, 1);
    }

    /** {@code y} is at most 65535. */
    public Launch grid(long x, int y) {
        shape[0] = Math.toIntExact(x);
        shape[1] = y;
        return this;
    }

    public Launch block(int x) {
        return block(x, 1);
    }

    public Launch block(int x, int y) {
        shape[3] = x;
        shape[4] = y;
        return this;
    }

    /** Sets the size of the block's {@code sharedMemory()}. */
    public Launch shared(int bytes) {
        sharedBytes = bytes;
        return this;
    }

    /** Adds an int, a long long or a device address. The driver reads the low bytes that the parameter needs. */
    public Launch integer(long value) {
        return struct(value);
    }

    public Launch flag(boolean value) {
        return struct(value ? 1 : 0);
    }

    /** Adds a double. */
    public Launch real(double value) {
        return struct(Double.doubleToRawLongBits(value));
    }

    public Launch pointer(Buffer<?> buffer) {
        return struct(buffer.deviceAddress());
    }

    /** Adds a struct whose fields are all 8 bytes wide. */
    public Launch struct(long... words) {
        arguments.add(words);
        return this;
    }

    /** Adds a {@code View<T>}. */
    public Launch view(Operand<?> operand) {
        return struct(viewWords(operand));
    }

    /** Returns the fields of a {@code View<T>}, for a struct that holds views. An empty operand has a null view. */
    public long[] viewWords(Operand<?> operand) {
        Layout layout = operand.layout();
        long base = 0;
        long table = 0;
        int axes = layout.batchAxes();
        if (!operand.isEmpty() && (operand.buffers().size() > 1 || axes > 2)) {
            viewed.add(operand);
            table = gpu.tables().addressOf(operand);
        } else if (!operand.isEmpty()) {
            base = operand.buffer(0).deviceAddress()
                    + layout.offset() * operand.type().bytes();
        }
        return new long[] {
            base,
            table,
            layout.increment(),
            layout.leadingDimension(),
            axes > 0 ? layout.batchStride(0) : 0,
            axes > 1 ? layout.batchExtent(0) : 0,
            axes > 1 ? layout.batchStride(1) : 0
        };
    }

    public void run() {
        // The driver would let it pass on a card that imitates a smaller one.
        if (!gpu.limits().fits(sharedBytes)) {
            throw new IllegalStateException(
                    kernel.expression() + " asks for " + sharedBytes + " shared bytes on " + gpu.device());
        }
        DeviceFunction function = gpu.device().function(kernel);
        gpu.issue(function, () -> start(function.handle(sharedBytes)));
    }

    private void start(long function) {
        int words = arguments.size();
        for (long[] argument : arguments) {
            words += argument.length;
        }
        gpu.events().started(kernel.name());
        try (Arena arena = Arena.ofConfined()) {
            // A pointer to each argument, then the arguments.
            MemorySegment parameters = arena.allocate(JAVA_LONG, words);
            long next = (long) arguments.size() * Long.BYTES;
            for (int i = 0; i < arguments.size(); i++) {
                long[] argument = arguments.get(i);
                parameters.setAtIndex(JAVA_LONG, i, parameters.address() + next);
                MemorySegment.copy(argument, 0, parameters, JAVA_LONG, next, argument.length);
                next += (long) argument.length * Long.BYTES;
            }
            gpu.device().driver().launch(function, shape, sharedBytes, gpu.stream(), parameters);
        } finally {
            Reference.reachabilityFence(viewed);
            gpu.events().ended(kernel.name());
        }
    }
}
