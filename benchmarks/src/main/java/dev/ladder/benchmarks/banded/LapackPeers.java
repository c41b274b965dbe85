package dev.ladder.benchmarks.banded;

import dev.ladder.benchmarks.harness.Blas;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.NativeLibrary;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/**
 * LAPACK's banded drivers in a loop over a workload, in aligned native memory. They overwrite their input, which is
 * restored untimed. A call from Java costs under a hundredth of a system's time.
 */
final class LapackPeers<T extends Scalar> implements AutoCloseable {
    /** The rows of gbsv's storage for two diagonals on each side, and two for the fill. */
    private static final int BAND_ROWS = 7;

    private final Arena arena = Arena.ofConfined();
    private final Workload<T> work;
    private final List<Buffer<T>> inputs = new ArrayList<>();
    private final List<Buffer<T>> copies;
    private final MemorySegment info = arena.allocate(ValueLayout.JAVA_INT);

    LapackPeers(Workload<T> work) {
        this.work = work;
        inputs.addAll(work.diagonals().size() == 3 ? work.diagonals() : List.of(bandStorage(work)));
        inputs.add(work.b());
        copies = inputs.stream().map(input -> Samples.nativeCopy(arena, input)).toList();
    }

    /** A(i, j) goes to row 4 + i - j of column j. */
    private static <T extends Scalar> Buffer<T> bandStorage(Workload<T> work) {
        int bytes = work.type().bytes();
        int columns = work.order() * work.count();
        Buffer<T> band = Samples.of(work.type(), BAND_ROWS * columns, _ -> 0);
        for (int offset = -2; offset <= 2; offset++) {
            MemorySegment diagonal = work.diagonals().get(offset + 2).segment();
            for (long at = 0; at < columns; at++) {
                long column = at % work.order() + offset;
                if (column >= 0 && column < work.order()) {
                    long place = (at + offset) * BAND_ROWS + 4 - offset;
                    MemorySegment.copy(diagonal, at * bytes, band.segment(), place * bytes, bytes);
                }
            }
        }
        return band;
    }

    /** Returns a candidate for each library that has the routine: gtsv, MKL's unpivoted dtsvb, or gbsv. */
    List<Candidate> candidates(String routine) {
        String name = Samples.letter(work.type()) + routine;
        return Blas.all().stream()
                .filter(library -> library.symbols().find(name + "_").isPresent())
                .map(library -> new Candidate(library.name() + " " + name, this::reset, loop(library, name)))
                .toList();
    }

    /** Runs a candidate, and returns its solutions. */
    Buffer<T> answer(Candidate candidate) {
        reset();
        candidate.call().run();
        return copies.getLast();
    }

    private void reset() {
        for (int k = 0; k < copies.size(); k++) {
            copies.get(k).copyFrom(inputs.get(k));
        }
    }

    private Runnable loop(NativeLibrary library, String name) {
        boolean general = copies.size() == 2;
        NativeLibrary.Function driver = library.function(name + "_", general ? 10 : 8);
        long[] starts =
                copies.stream().mapToLong(copy -> copy.segment().address()).toArray();
        long bytes = work.type().bytes();
        long order = integer(work.order());
        long columns = integer(work.columns());
        long two = integer(2);
        long rows = integer(BAND_ROWS);
        long pivots = arena.allocate(ValueLayout.JAVA_INT, work.order()).address();
        long status = info.address();
        return () -> {
            for (long member = 0; member < work.count(); member++) {
                long at = member * work.order() * bytes;
                long b = starts[starts.length - 1] + at * work.columns();
                if (general) {
                    driver.call(order, two, two, columns, starts[0] + at * BAND_ROWS, rows, pivots, b, order, status);
                } else {
                    driver.call(
                            order, columns, starts[0] + at + bytes, starts[1] + at, starts[2] + at, b, order, status);
                }
                NativeLibrary.require(name, info.get(ValueLayout.JAVA_INT, 0));
            }
        };
    }

    private long integer(int value) {
        return arena.allocateFrom(ValueLayout.JAVA_INT, value).address();
    }

    @Override
    public void close() {
        arena.close();
    }
}
