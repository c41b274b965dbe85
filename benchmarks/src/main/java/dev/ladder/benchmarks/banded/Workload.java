package dev.ladder.benchmarks.banded;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.benchmarks.harness.Candidate;
import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Banded systems with random entries, one after another, and their right-hand sides. */
record Workload<T extends Scalar>(List<Buffer<T>> diagonals, Buffer<T> b, int order, int count, int columns) {
    /** Returns dominant systems. */
    static <T extends Scalar> Workload<T> of(ElementType<T> type, int width, int order, int count, int columns) {
        return of(type, width, order, count, columns, _ -> 0);
    }

    /** Returns tridiagonal systems of an even order that are as well conditioned, but need an exchange every two rows. */
    static <T extends Scalar> Workload<T> needingExchanges(ElementType<T> type, int order, int count) {
        return of(type, 3, order, count, 1, row -> row % 2 == 0 ? 1 : -1);
    }

    /** {@code large} gives the offset of each row's large entry. */
    private static <T extends Scalar> Workload<T> of(
            ElementType<T> type, int width, int order, int count, int columns, IntUnaryOperator large) {
        SplittableRandom random = new SplittableRandom(1);
        List<Buffer<T>> diagonals = IntStream.range(0, width)
                .mapToObj(k -> Samples.of(
                        type,
                        order * count,
                        at -> random.nextDouble(-1, 1)
                                + (k - width / 2 == large.applyAsInt(at / type.parts()) ? 8 : 0)))
                .toList();
        Buffer<T> b = Samples.of(type, order * count * columns, _ -> random.nextDouble(-1, 1));
        return new Workload<>(diagonals, b, order, count, columns);
    }

    ElementType<T> type() {
        return b.type();
    }

    /** Returns the bytes that a solve must read and write. */
    double bytes() {
        return (diagonals.size() + 2.0 * columns) * order * count * type().bytes();
    }

    /** Ladder on this work, with the buffer that it leaves its answer in. */
    record Entry<T>(Candidate candidate, Buffer<T> x) {
        Buffer<T> answer() {
            candidate.reset().run();
            candidate.call().run();
            return x;
        }
    }

    Entry<T> strided(Context context, UnaryOperator<BandedMatrix<T>> view) {
        Layout sides = Layout.matrix(order, columns).batched(count, (long) order * columns);
        return entry(context, view, Layout.strided(order, count), sides);
    }

    /** Reads the same buffers as an interleaved batch, whose systems are others of the same kind. */
    Entry<T> interleaved(Context context, UnaryOperator<BandedMatrix<T>> view) {
        return entry(context, view, Layout.interleaved(order, count), Layout.interleaved(order, count));
    }

    private Entry<T> entry(Context context, UnaryOperator<BandedMatrix<T>> view, Layout layout, Layout sides) {
        List<Buffer<T>> d = diagonals;
        BandedMatrix<T> matrix = view.apply(
                d.size() == 3
                        ? Tridiagonal.batch(context, layout, d.get(0), d.get(1), d.get(2))
                        : Pentadiagonal.batch(context, layout, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4)));
        Buffer<T> x = context.copyOf(b);
        Operand<T> operand = x.as(sides);
        BatchStatus status = context.newStatus(count);
        return new Entry<>(new Candidate("Ladder", () -> x.copyFrom(b), () -> matrix.solveInPlace(operand, status)), x);
    }

    /** Returns the systems that {@link #interleaved} solves, one after another. */
    Workload<T> deinterleaved() {
        return new Workload<>(diagonals.stream().map(this::deinterleave).toList(), deinterleave(b), order, count, 1);
    }

    Buffer<T> deinterleave(Buffer<T> buffer) {
        int parts = type().parts();
        MemorySegment from = buffer.segment();
        return Samples.of(type(), order * count, at -> {
            long index = ((long) (at / parts % order) * count + at / parts / order) * parts + at % parts;
            return type().isSinglePrecision()
                    ? from.getAtIndex(ValueLayout.JAVA_FLOAT, index)
                    : from.getAtIndex(ValueLayout.JAVA_DOUBLE, index);
        });
    }
}
