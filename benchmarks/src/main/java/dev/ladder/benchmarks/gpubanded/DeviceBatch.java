package dev.ladder.benchmarks.gpubanded;

import dev.ladder.BatchStatus;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.benchmarks.gpubanded.Work.Arrangement;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Card;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The data of one row, on the card. Every array repeats a short random period, from which results are checked. */
final class DeviceBatch<T extends Scalar> implements AutoCloseable {
    private static final int PRIME_PERIOD = 65_521;
    private static final int PERIOD_OF_WHOLE_SYSTEMS = 65_536;
    private static final int CHECKED_WINDOWS = 48;
    private static final int WINDOW = 512;

    final Work work;
    final ElementType<T> type;
    final List<Buffer<T>> diagonals = new ArrayList<>();
    final Buffer<T> x;

    private final Card card;
    private final int period;
    /** The periods of the diagonals, then of the right-hand sides. */
    private final List<double[]> periods = new ArrayList<>();

    private final List<Buffer<?>> owned = new ArrayList<>();
    private final Buffer<T> sides;

    DeviceBatch(Card card, Work work, ElementType<T> type) {
        this.card = card;
        this.work = work;
        this.type = type;
        this.period = work.arrangement() == Arrangement.STRIDED ? PERIOD_OF_WHOLE_SYSTEMS : PRIME_PERIOD;
        SplittableRandom random = new SplittableRandom(1);
        int width = work.form().width;
        for (int k = 0; k <= width; k++) {
            double shift = k == width / 2 && work.matrix() != Work.Matrix.RANDOM ? 2 * width : 0;
            periods.add(read(Samples.of(type, period, _ -> shift + random.nextDouble(-1, 1))));
        }
        for (int k = 0; k < width; k++) {
            diagonals.add(diagonal(periods.get(k), work.form() == Work.Form.PERIODIC ? 0 : k - width / 2));
        }
        this.sides = repeat(periods.getLast(), work.unknowns());
        this.x = own(card.context().copyOf(sides));
    }

    /** cuSPARSE wants zeros outside the matrix. */
    private Buffer<T> diagonal(double[] numbers, int offset) {
        if (work.arrangement() == Arrangement.STRIDED) {
            for (int i = 0; i < numbers.length; i++) {
                int column = i / type.parts() % work.order() + offset;
                numbers[i] = column < 0 || column >= work.order() ? 0 : numbers[i];
            }
            return repeat(numbers, work.diagonalLength());
        }
        Buffer<T> diagonal = repeat(numbers, work.diagonalLength());
        long outside = Math.abs(offset) * work.diagonalLayout().increment();
        diagonal.slice(offset < 0 ? 0 : diagonal.length() - outside, outside)
                .copyFrom(own(card.context().allocate(type, outside)));
        return diagonal;
    }

    private Buffer<T> repeat(double[] numbers, long length) {
        return own(card.repeat(Samples.of(type, period, i -> numbers[i]), length));
    }

    /** Has the buffer closed with this batch. */
    <E> Buffer<E> own(Buffer<E> buffer) {
        owned.add(buffer);
        return buffer;
    }

    void restoreSides() {
        x.copyFrom(sides);
    }

    /** Returns Ladder's solve, having checked it. */
    Candidate ladder() {
        BatchStatus status = BatchStatus.wrap(own(
                card.context().allocate(ElementType.INT32, work.diagonalLayout().count())));
        BandedMatrix<T> matrix = work.matrixIn(card.context(), diagonals);
        Operand<T> operand = x.as(work.sideLayout());
        Runnable solve =
                work.hasStatus() ? () -> matrix.solveInPlace(operand, status) : () -> matrix.solveInPlace(operand);
        Candidate ladder = new Candidate("Ladder", this::restoreSides, solve);
        check(ladder, 256 * type.epsilon());
        if (work.hasStatus() && !status.allSucceeded()) {
            throw new IllegalStateException(work + ": member " + status.firstFailure() + " failed");
        }
        return ladder;
    }

    /** Runs a candidate, and bounds its backward error in windows of rows spread from the first to the last. */
    void check(Candidate candidate, double tolerance) {
        candidate.reset().run();
        candidate.call().run();
        int length = Math.min(WINDOW, work.unknowns());
        for (long window = 0; window < CHECKED_WINDOWS; window++) {
            double error = backwardError((work.unknowns() - length) * window / (CHECKED_WINDOWS - 1), length);
            if (!(error <= tolerance)) {
                throw new IllegalStateException(work + ": " + candidate.name() + " has backward error " + error);
            }
        }
    }

    private double backwardError(long start, int length) {
        int width = work.form().width;
        int parts = type.parts();
        long increment = work.sideLayout().increment();
        double[] residual = new double[2 * length];
        double size = 1;
        for (int k = 0; k < width; k++) {
            int offset = k - width / 2;
            long from = Math.clamp(start + offset * increment, 0, work.unknowns() - length);
            double[] unknowns = read(x.slice(from, length));
            double[] entries = periods.get(k);
            for (int i = 0; i < length; i++) {
                long column = (start + i) / increment % work.order() + offset;
                long place = start + i + offset * increment;
                if (column < 0 || column >= work.order()) {
                    if (work.form() != Work.Form.PERIODIC) {
                        continue;
                    }
                    place -= (long) offset * work.order() * increment;
                }
                boolean near = from <= place && place < from + length;
                double[] source = near ? unknowns : read(x.slice(place, 1));
                int at = near ? (int) (place - from) * parts : 0;
                int entry = (int) (work.entryOf(start + i) % period) * parts;
                residual[2 * i] += entries[entry] * source[at];
                size = Math.max(size, Math.abs(entries[entry] * source[at]));
                if (type.isComplex()) {
                    residual[2 * i] -= entries[entry + 1] * source[at + 1];
                    residual[2 * i + 1] += entries[entry] * source[at + 1] + entries[entry + 1] * source[at];
                }
            }
        }
        double error = 0;
        for (int i = 0; i < length * parts; i++) {
            double side = periods.getLast()[(int) ((start * parts + i) % ((long) period * parts))];
            error = Math.max(error, Math.abs(residual[i / parts * 2 + i % parts] - side));
        }
        return error / size;
    }

    private static double[] read(Buffer<?> buffer) {
        if (!buffer.type().isSinglePrecision()) {
            return buffer.toDoubleArray();
        }
        float[] floats = buffer.toFloatArray();
        double[] doubles = new double[floats.length];
        Arrays.setAll(doubles, i -> floats[i]);
        return doubles;
    }

    @Override
    public void close() {
        owned.forEach(Buffer::close);
    }
}
