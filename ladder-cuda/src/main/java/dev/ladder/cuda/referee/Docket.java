package dev.ladder.cuda.referee;

import static dev.ladder.cuda.runtime.Launch.VIEW_WORDS;

import dev.ladder.cuda.runtime.Launch;
import dev.ladder.data.ElementType;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.BlockSystem;
import java.nio.LongBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The matrices and lines of a call, as {@code referee_band.cuh} sees those of any family. */
public record Docket(
        List<? extends Operand<?>> diagonals,
        Band band,
        int blockSize,
        boolean transposed,
        boolean periodic,
        @Nullable Operand<?> x,
        int columns,
        long blockStep) {
    private static final int MOST_DIAGONALS = 5;
    private static final int OTHER_WORDS = 9;

    /** The shape of each matrix. */
    public record Band(ElementType<?> type, int order, int halfBandwidth) {
        /** A periodic matrix is folded into a pentadiagonal one. */
        public static Band of(ElementType<?> type, int order, int halfBandwidth, boolean periodic) {
            return new Band(type, order, periodic ? 2 : halfBandwidth);
        }

        public static Band of(BlockSystem<?> system) {
            return new Band(system.type(), system.order(), 2 * system.blockSize() - 1);
        }

        /** Each row has 3 h + 1 entries of the factors and four of vectors, in double precision, and three integers. */
        long slotBytes() {
            long scalars = 3L * Math.min(halfBandwidth, order - 1) + 1 + 4;
            return Math.ceilDiv(order * (scalars * type.parts() * Double.BYTES + Long.BYTES), 16) * 16;
        }
    }

    public static Docket of(BandedSystem<?> system, boolean transposed, @Nullable Operand<?> x) {
        Band band = Band.of(system.type(), system.order(), system.diagonals().size() / 2, system.periodic());
        return new Docket(
                transposed ? system.diagonals().reversed() : system.diagonals(),
                band,
                0,
                transposed,
                system.periodic(),
                x,
                x == null ? 0 : x.layout().columns(),
                0);
    }

    /** Each of the {@code columns} lines of a member of x has its block rows {@code blockStep} apart. */
    public static Docket of(BlockSystem<?> system, @Nullable Operand<?> x, int columns, long blockStep) {
        List<Operand<?>> diagonals = List.of(system.lower(), system.diagonal(), system.upper());
        return new Docket(diagonals, Band.of(system), system.blockSize(), false, false, x, columns, blockStep);
    }

    int matrices() {
        return diagonals.get(1).count();
    }

    long sidesPerMatrix() {
        return x == null ? 0 : (long) x.count() / matrices() * columns;
    }

    long[] words(Launch launch) {
        LongBuffer words = LongBuffer.allocate((MOST_DIAGONALS + 1) * VIEW_WORDS + OTHER_WORDS);
        diagonals.forEach(diagonal -> words.put(launch.viewWords(diagonal)));
        words.position(MOST_DIAGONALS * VIEW_WORDS).put(x == null ? new long[VIEW_WORDS] : launch.viewWords(x));
        words.put(band.order()).put(band.halfBandwidth()).put(blockSize);
        words.put(transposed ? 1 : 0).put(periodic ? 1 : 0);
        return words.put(matrices())
                .put(sidesPerMatrix())
                .put(columns)
                .put(blockStep)
                .array();
    }
}
