package dev.ladder.internal.pivoting.band;

import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.BandedSystem;
import dev.ladder.internal.backend.BlockSystem;
import dev.ladder.internal.backend.WideBand;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.pivoting.Scalars;

/** One banded or block matrix in double precision, by rows. A periodic one is in the order of {@link Folding}. */
public final class HostBand {
    final ElementType<?> type;
    final int order;
    final int halfBandwidth;
    final Scalars entries;
    private final boolean folded;

    private HostBand(ElementType<?> type, int order, int halfBandwidth, boolean folded) {
        this.type = type;
        this.order = order;
        this.halfBandwidth = Math.min(halfBandwidth, order - 1);
        this.folded = folded;
        this.entries = new Scalars(order * (2L * this.halfBandwidth + 1), type.isComplex());
    }

    /** Reads a member, or its transpose, from host memory. */
    public static HostBand of(BandedSystem<?> system, boolean transposed, int member) {
        int order = system.order();
        int given = system.diagonals().size() / 2;
        HostBand band = new HostBand(system.type(), order, system.periodic() ? 2 * given : given, system.periodic());
        for (int offset = -given; offset <= given; offset++) {
            Operand<?> diagonal = system.diagonals().get(given + offset);
            int omitted = offset < 0 ? order - diagonal.layout().rows() : 0;
            for (int i = 0; i < order; i++) {
                int j = system.periodic() ? Math.floorMod(i + offset, order) : i + offset;
                if (j >= 0 && j < order) {
                    band.add(
                            band.place(transposed ? j : i),
                            band.place(transposed ? i : j),
                            diagonal,
                            member,
                            i - omitted,
                            0);
                }
            }
        }
        return band;
    }

    /** Reads a member from host memory. */
    public static HostBand of(BlockSystem<?> system, int member) {
        int size = system.blockSize();
        HostBand band = new HostBand(system.type(), system.order(), 2 * size - 1, false);
        for (int j = 0; j < system.order(); j++) {
            int top = j - j % size;
            for (int i = 0; i < size; i++) {
                band.add(top + i, j, system.diagonal(), member, i, j);
                if (j + size < system.order()) {
                    band.add(top + size + i, j, system.lower(), member, i, j);
                    band.add(top + i, j + size, system.upper(), member, i, j);
                }
            }
        }
        return band;
    }

    /** Reads a member from host memory. */
    public static HostBand of(WideBand<?> source, int member) {
        HostBand band = new HostBand(source.type(), source.order(), source.halfBandwidth(), false);
        for (int offset = -source.below(); offset <= source.above(); offset++) {
            Operand<?> diagonal = source.diagonal(offset);
            for (int k = 0; k < diagonal.layout().rows(); k++) {
                int i = k + Math.max(-offset, 0);
                band.add(i, i + offset, diagonal, member, k, 0);
                if (source.isMirrorImage(offset)) {
                    int at = band.at(i, i + offset);
                    band.entries.set(at, band.entries.re(at), -band.entries.im(at));
                }
            }
        }
        return band;
    }

    private void add(int i, int j, Operand<?> source, int member, int row, int column) {
        Memory memory = (Memory) source.buffer(member);
        long from = realIndex(source, member, row, column);
        int to = at(i, j);
        entries.set(
                to, entries.re(to) + memory.real(from), type.isComplex() ? entries.im(to) + memory.real(from + 1) : 0);
    }

    /** Returns a column of a member of x, in this matrix's order. */
    Scalars read(Operand<?> x, int member, int column) {
        Memory memory = (Memory) x.buffer(member);
        Scalars line = new Scalars(order, type.isComplex());
        for (int i = 0; i < order; i++) {
            long from = realIndex(x, member, i, column);
            line.set(place(i), memory.real(from), type.isComplex() ? memory.real(from + 1) : 0);
        }
        return line;
    }

    void write(Scalars line, Operand<?> x, int member, int column) {
        Memory memory = (Memory) x.buffer(member);
        for (int i = 0; i < order; i++) {
            long to = realIndex(x, member, i, column);
            memory.setReal(to, line.re(place(i)));
            if (type.isComplex()) {
                memory.setReal(to + 1, line.im(place(i)));
            }
        }
    }

    private static long realIndex(Operand<?> operand, int member, int row, int column) {
        Layout layout = operand.layout();
        return (operand.offset(member) + row * layout.increment() + column * layout.leadingDimension())
                * operand.type().parts();
    }

    /** Returns whether the matrix is triangular, with no zero on its diagonal. */
    boolean isRegularTriangle() {
        boolean lower = true;
        boolean upper = true;
        for (int i = 0; i < order; i++) {
            if (entries.isZero(at(i, i))) {
                return false;
            }
            for (int j = i + 1; j < end(i); j++) {
                lower &= entries.isZero(at(i, j));
                upper &= entries.isZero(at(j, i));
            }
        }
        return lower || upper;
    }

    /** Returns where the caller's unknown i lies here. */
    int place(int i) {
        return folded ? Folding.place(i, order) : i;
    }

    /** Returns the caller's number for column j. */
    int callersColumn(int j) {
        return folded ? Folding.unknown(j, order) : j;
    }

    /** Returns the index of entry (i, j) in {@link #entries}. */
    int at(int i, int j) {
        return i * (2 * halfBandwidth + 1) + (j - i + halfBandwidth);
    }

    /** Returns the first column of row i that is within the band, or the first row of column i. */
    int start(int i) {
        return Math.max(i - halfBandwidth, 0);
    }

    /** Returns the one after the last. */
    int end(int i) {
        return i + Math.min(halfBandwidth + 1, order - i);
    }
}
