package dev.ladder.benchmarks.gpubanded;

import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** cuSPARSE's banded solvers. Their work space is allocated beforehand, and what they overwrite is restored untimed. */
final class Cusparse implements AutoCloseable {
    private static final int THOMAS = 0;
    private static final int LU = 1;
    private static final int QR = 2;
    private static final int PENTADIAGONAL_QR = 0;

    private final Card card;
    private final NativeLibrary library = NativeLibrary.load("cuSPARSE", "libcusparse.so.12");
    private final long handle;

    Cusparse(Card card) {
        this.card = card;
        this.handle = card.create(library, "cusparseCreate");
        library.check("cusparseSetStream", handle, card.context().stream());
    }

    /** Returns every routine that does the batch's work, each checked. */
    <T extends Scalar> List<Candidate> peers(DeviceBatch<T> batch) {
        Work work = batch.work;
        boolean pivoted = work.matrix() != Work.Matrix.UNPIVOTED;
        long order = work.order();
        long count = work.count();
        if (work.form() == Work.Form.PERIODIC) {
            return List.of();
        }
        if (work.arrangement() == Work.Arrangement.INTERLEAVED) {
            if (work.form() == Work.Form.PENTADIAGONAL) {
                return List.of(interleaved("gpsv", "", PENTADIAGONAL_QR, batch));
            }
            return pivoted
                    ? List.of(interleaved("gtsv", " LU", LU, batch), interleaved("gtsv", " QR", QR, batch))
                    : List.of(interleaved("gtsv", " Thomas", THOMAS, batch));
        }
        if (work.form() == Work.Form.PENTADIAGONAL) {
            return List.of();
        }
        if (work.arrangement() == Work.Arrangement.COLUMNS) {
            String routine = pivoted ? "gtsv2" : "gtsv2_nopivot";
            long[] arguments = arguments(batch, batch.diagonals, LongStream.of(order, count), LongStream.of(order));
            return List.of(checked(batch, routine, batch::restoreSides, call(batch, routine, arguments)));
        }
        if (pivoted || work.arrangement() != Work.Arrangement.STRIDED) {
            return List.of();
        }
        String routine = "gtsv2StridedBatch";
        long[] arguments = arguments(batch, batch.diagonals, LongStream.of(order), LongStream.of(count, order));
        return List.of(checked(batch, routine, batch::restoreSides, call(batch, routine, arguments)));
    }

    private <T extends Scalar> Candidate interleaved(
            String family, String method, int algorithm, DeviceBatch<T> batch) {
        List<Buffer<T>> copies = batch.diagonals.stream()
                .map(diagonal -> batch.own(card.context().copyOf(diagonal)))
                .toList();
        Runnable restore = () -> {
            for (int k = 0; k < copies.size(); k++) {
                copies.get(k).copyFrom(batch.diagonals.get(k));
            }
            batch.restoreSides();
        };
        String routine = family + "InterleavedBatch";
        long[] arguments = arguments(
                batch, copies, LongStream.of(algorithm, batch.work.order()), LongStream.of(batch.work.count()));
        return checked(batch, routine + method, restore, call(batch, routine, arguments));
    }

    private <T extends Scalar> long[] arguments(
            DeviceBatch<T> batch, List<Buffer<T>> diagonals, LongStream before, LongStream after) {
        LongStream.Builder arguments = LongStream.builder().add(handle);
        before.forEach(arguments);
        diagonals.forEach(diagonal -> arguments.add(diagonal.deviceAddress()));
        arguments.add(batch.x.deviceAddress());
        after.forEach(arguments);
        return arguments.build().toArray();
    }

    /** The last argument of a routine is its work space, and that of its size query is where the size goes. */
    private Runnable call(DeviceBatch<?> batch, String routine, long[] leading) {
        String symbol = "cusparse" + Samples.letter(batch.type).toUpperCase(Locale.ROOT) + routine;
        long[] arguments = Arrays.copyOf(leading, leading.length + 1);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment size = arena.allocate(ValueLayout.JAVA_LONG);
            arguments[leading.length] = size.address();
            library.check(symbol + "_bufferSizeExt", arguments);
            long bytes = size.get(ValueLayout.JAVA_LONG, 0);
            arguments[leading.length] =
                    batch.own(card.context().allocate(ElementType.INT8, bytes)).deviceAddress();
        }
        NativeLibrary.Function function = library.function(symbol, arguments.length);
        return () -> NativeLibrary.require(symbol, function.call(arguments));
    }

    private static Candidate checked(DeviceBatch<?> batch, String name, Runnable reset, Runnable call) {
        Candidate candidate = new Candidate(name, reset, call);
        batch.check(candidate, Math.sqrt(batch.type.epsilon()));
        return candidate;
    }

    @Override
    public void close() {
        library.check("cusparseDestroy", handle);
    }
}
