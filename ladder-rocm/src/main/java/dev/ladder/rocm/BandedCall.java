package dev.ladder.rocm;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.GpuContext;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Int8;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.BandedKernels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hipSPARSE solver or its buffer size. A subclass says how its sizes lay the systems out. */
abstract class BandedCall<T extends Scalar> extends Call<T> {
    private static final int BUFFER_GRANULE = 256;

    final int m;
    final List<Array<T>> diagonals;
    private final Array<T> x;
    private Array<?> buffer = Array.of("buffer", null);

    BandedCall(int m, List<Array<T>> diagonals, Array<T> x) {
        super(Library.HIPSPARSE);
        this.m = m;
        this.diagonals = diagonals;
        this.x = x;
    }

    static <T> List<Array<T>> three(@Nullable Buffer<T> dl, @Nullable Buffer<T> d, @Nullable Buffer<T> du) {
        return List.of(Array.of("dl", dl), Array.of("d", d), Array.of("du", du));
    }

    abstract int systems();

    /** Returns the number of right-hand sides of each system. */
    abstract int columns();

    abstract boolean isPivoted();

    abstract Layout diagonalLayout();

    Layout sidesLayout() {
        return diagonalLayout();
    }

    void checkStrideAfterArrays() {}

    final Status solve(@Nullable Handle handle, @Nullable Buffer<?> workBuffer) {
        buffer = Array.of("buffer", workBuffer);
        return on(handle);
    }

    final Status bufferSize(@Nullable Handle handle, long @Nullable [] bytes) {
        return guarded(handle, open -> {
            checkSizes();
            checkStrideAfterArrays();
            return open.output("bufferSizeInBytes", bytes, bufferBytes());
        });
    }

    private long bufferBytes() {
        return isEmpty() ? 0 : roundUp((long) systems() * Integer.BYTES, BUFFER_GRANULE);
    }

    @Override
    final List<Array<T>> scalars() {
        List<Array<T>> arrays = new ArrayList<>(diagonals);
        arrays.add(x);
        return arrays;
    }

    @Override
    final boolean isEmpty() {
        return m == 0 || systems() == 0 || columns() == 0;
    }

    @Override
    final long workspaceBytes(Handle handle, ElementType<?> type) {
        BandedKernels.Shape shape =
                new BandedKernels.Shape(type, diagonals.size() / 2, m, systems(), columns(), isPivoted());
        return Backend.of(handle.queue().context()).banded().workspaceBytes(shape) + (long) systems() * Integer.BYTES;
    }

    @Override
    final void checkPointers(Handle handle) {
        scalars().forEach(array -> array.requireIf(!isEmpty(), 1));
        checkStrideAfterArrays();
        buffer.requireIf(!isEmpty(), 1);
    }

    @Override
    final void run(Handle handle, ElementType<T> type) {
        Queue queue = handle.queue();
        Context context = queue.context();
        Layout layout = diagonalLayout();
        List<Operand<T>> bands = new ArrayList<>();
        diagonals.forEach(diagonal -> bands.add(operand(queue, diagonal, type, layout, 1)));
        Operand<T> sides = operand(queue, x, type, sidesLayout(), 1);
        Buffer<Int8> reports = reportBytes(queue);
        Operand<Int8> reported = reports.as(Layout.vector(1).batched(systems(), Integer.BYTES));
        Arguments.writable(Backend.of(context), "buffer", reports);
        Arguments.disjoint("buffer", reported, x.name(), sides);
        bands.forEach(band -> Arguments.disjoint("buffer", reported, "a diagonal", band));

        BandedMatrix<T> matrix = bands.size() == 3
                ? Tridiagonal.of(context, bands.get(0), bands.get(1), bands.get(2))
                : Pentadiagonal.of(context, bands.get(0), bands.get(1), bands.get(2), bands.get(3), bands.get(4));
        BandedMatrix<T> solver = isPivoted() ? matrix : matrix.withoutPivoting();
        // A Java array of another type cannot be viewed as ints, so on the host the codes are copied.
        Buffer<Int32> codes = context instanceof GpuContext gpu
                ? gpu.wrap(ElementType.INT32, reports.deviceAddress(), systems())
                : queue.reserve("codes", ElementType.INT32, systems());
        step(
                bands.size() == 3 ? "Tridiagonal.solveInPlace" : "Pentadiagonal.solveInPlace",
                () -> solver.solveInPlace(sides, BatchStatus.wrap(codes)));
        if (!codes.isOnDevice()) {
            reports.segment().copyFrom(codes.segment());
        }
    }

    /** Returns the part of the work buffer, whatever its type, that gets each system's code. */
    private Buffer<Int8> reportBytes(Queue queue) {
        ElementType<?> type = Refusal.unlessPresent("buffer", buffer.type());
        Buffer<?> whole = prefix(queue, buffer, type, bufferBytes() / type.bytes());
        long bytes = (long) systems() * Integer.BYTES;
        return queue.context() instanceof GpuContext gpu
                ? gpu.wrap(ElementType.INT8, whole.deviceAddress(), bytes)
                : Buffer.wrap(ElementType.INT8, whole.segment().asSlice(0, bytes));
    }
}
