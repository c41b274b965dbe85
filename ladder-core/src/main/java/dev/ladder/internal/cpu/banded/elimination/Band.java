package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.cpu.transfer.LaneGroup;
import dev.ladder.internal.memory.Memory;

/**
 * {@link #width} band matrices side by side, or their factors.
 *
 * <p>Each diagonal has a plane, as a {@link LaneGroup} fills it. So one flat loop walks all rows of all matrices, and the
 * matrices hide each other's latency. Rows of zeros above and below a plane spare the loops any end cases.
 */
public final class Band {
    /** The spare rows of a plane: as far as L reaches up, and U down. */
    static final int ABOVE = 2;

    static final int BELOW = 4;

    /** A gap between planes, which keeps their rows in different sets of the cache. */
    private static final int SKEW = 80;

    public final Memory memory;
    public final int order;

    /** A power of two. */
    public final int width;

    final int halfBandwidth;

    /** The distance between planes. */
    public final int plane;

    private int lanes = 1;

    public Band(Memory memory, int halfBandwidth, int order, int width) {
        this.memory = memory;
        this.halfBandwidth = halfBandwidth;
        this.order = order;
        this.width = width;
        this.plane = (int) planeLength(order, width);
    }

    public static Band in(Scratch scratch, int slot, ElementType<?> type, int halfBandwidth, int order, int width) {
        return new Band(scratch.scalars(slot, type, length(halfBandwidth, order, width)), halfBandwidth, order, width);
    }

    /** Returns the number of scalars that such a band takes. */
    public static long length(int halfBandwidth, int order, int width) {
        return 2L * width + (2 * halfBandwidth + 1) * planeLength(order, width);
    }

    /** Returns the same for the factors of periodic tridiagonal matrices, which include {@link #spikes}. */
    public static long periodicLength(int order, int width) {
        return length(1, order, width) + planeLength(order, width);
    }

    static long planeLength(int order, int width) {
        return ((long) ABOVE + order + BELOW) * width + (width == 1 ? 0 : SKEW);
    }

    /** Returns the start of the row that holds each matrix's {@link Crout#bound} so far. */
    public int bounds() {
        return 0;
    }

    /** Returns the start of the row that holds each matrix's {@link Crout#gain} so far. */
    public int gains() {
        return width;
    }

    /** Returns whether any factored matrix has a gain above the harmless one. */
    public boolean hasSmallPivots(int parts) {
        for (int real = gains() * parts; real < (gains() + width) * parts; real++) {
            if (memory.real(real) > Crout.HARMLESS_GAIN) {
                return true;
            }
        }
        return false;
    }

    /** Returns the start of the plane that holds A(i, i + offset). */
    public int diagonal(int offset) {
        return (2 + ABOVE) * width + (halfBandwidth + offset) * plane;
    }

    /** Returns the start of the plane that a {@link Border} adds. */
    public int spikes() {
        return diagonal(2);
    }

    /** Returns how many real parts of stored complex factors lie together, before their imaginary parts. */
    public int lanes() {
        return lanes;
    }

    /** Returns the index, in reals, of a complex entry's real part. */
    public int realPart(int index) {
        return 2 * index - (index & (lanes - 1));
    }

    /** Arranges all of its memory, which is complex, in packs for some lanes. One lane or those have written it. */
    void pack(int writtenBy, int newLanes) {
        lanes = newLanes;
        double[] reals = new double[2 * lanes];
        long length = writtenBy == lanes ? 0 : memory.doubles.length + memory.floats.length;
        for (long pack = 0; pack < length; pack += reals.length) {
            for (int i = 0; i < reals.length; i++) {
                reals[i % 2 * lanes + i / 2] = memory.real(pack + i);
            }
            for (int i = 0; i < reals.length; i++) {
                memory.setReal(pack + i, reals[i]);
            }
        }
    }

    /** Returns the position in a plane after the last row. */
    public int end() {
        return order * width;
    }
}
