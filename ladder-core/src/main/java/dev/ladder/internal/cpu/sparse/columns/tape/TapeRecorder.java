package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.symbolic.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts an LU factorization into runs of columns, and records a {@link Tape} for each where one is worth its memory. The
 * pattern lists updates by target and a tape lists them by source, so this is a counting sort.
 */
final class TapeRecorder {
    /** The entries of a run: few enough to stay in the cache, and for a {@link Tape#shape}. */
    private static final int RUN_ENTRIES = 4096;

    /** Tapes may take this much for each entry of the factors so far, and {@link #FREE_BYTES} besides. */
    private static final int BYTES_PER_ENTRY = 16;

    private static final int FREE_BYTES = 1 << 20;

    /** A supernode's update of one column is done in strips if it has at most this many products. */
    private static final int MOST_STRIP_PRODUCTS = 14;

    private final ColumnIndices indices;
    private final int[] lowerStarts;
    private final int[] lowerRows;

    /** How many columns, from each on, form a supernode: L(:, k) has the row k + 1 and those of L(:, k + 1). */
    private final int[] widths;

    /** The place of each row of the current column. */
    private final int[] placeOfRow;

    /** The number of each column of L among the run's sources, plus 1; or 0. */
    private final int[] sourceNumbers;

    /** Powers of two from the least row scale to the largest, then zeros. Their number is a power of two. */
    private final double[] scales;

    private final int scaleBits;
    private final List<Source> sources = new ArrayList<>();
    private int sourceCount;
    private long spentBytes;
    private int from;
    private int to;
    private char[] lists = {};

    /** A column of L, with the strips that it makes and the panel that it ends. */
    private static final class Source {
        int column;
        int stripTargets;
        int panelLength;

        /** Where the lists of the first strip begin, and how many targets are written. */
        int stripStart;

        int written;

        /** Where the panel's next list goes. */
        int panelCursor;
    }

    private TapeRecorder(ColumnIndices indices) {
        this.indices = indices;
        lowerStarts = indices.lowerStarts;
        lowerRows = indices.lowerRows;
        placeOfRow = new int[indices.order];
        sourceNumbers = new int[indices.order];
        DoubleSummaryStatistics range =
                Arrays.stream(indices.structure.rowScales()).summaryStatistics();
        int spread = Math.getExponent(range.getMax()) - Math.getExponent(range.getMin());
        scaleBits = Integer.SIZE - Integer.numberOfLeadingZeros(spread + 1);
        scales = new double[1 << scaleBits];
        Arrays.setAll(scales, step -> step > spread ? 0 : Math.scalb(range.getMin(), step));
        widths = new int[indices.order];
        for (int k = indices.order - 1; k >= 0; k--) {
            widths[k] = continuesSupernode(k) ? widths[k + 1] + 1 : 1;
        }
    }

    private boolean continuesSupernode(int k) {
        int first = lowerStarts[k];
        int next = lowerStarts[k + 1];
        return first < next
                && lowerRows[first] == k + 1
                && Arrays.equals(lowerRows, first + 1, next, lowerRows, next, lowerStarts[k + 2]);
    }

    /** Returns the tapes in order. Columns between them are left to the plain loop. */
    static Tape[] record(ColumnIndices indices) {
        TapeRecorder recorder = new TapeRecorder(indices);
        if ((long) indices.structure.entries().pattern().entries() << recorder.scaleBits > 1L << Integer.SIZE) {
            return new Tape[0];
        }
        List<Tape> tapes = new ArrayList<>();
        for (int from = 0, to = 1; from < indices.order; from = to++) {
            while (to < EntryList.pageEnd(from, indices.order) && indices.entriesOf(from, to + 1) <= RUN_ENTRIES) {
                to++;
            }
            Tape tape = indices.entriesOf(from, to) <= Tape.LAST_PLACE ? recorder.record(from, to) : null;
            if (tape != null) {
                tapes.add(tape);
            }
        }
        return tapes.toArray(Tape[]::new);
    }

    private @Nullable Tape record(int first, int end) {
        from = first;
        to = end;
        for (int i = 0; i < sourceCount; i++) {
            sourceNumbers[sources.get(i).column] = 0;
        }
        sourceCount = 0;
        Pattern matrix = indices.structure.entries().pattern();
        int[] columnOrder = indices.structure.columnOrder();
        int given = 0;
        for (int j = from; j < to; j++) {
            source(j);
            given += matrix.count(columnOrder[j]);
            visitUpdates(j, false);
        }
        int[] ascending = new int[sourceCount];
        long listed = 0;
        int panelCount = 2;
        for (int i = 0; i < sourceCount; i++) {
            Source source = sources.get(i);
            ascending[i] = source.column;
            listed += (long) source.stripTargets * (length(source.column) + strips(source)) + source.panelLength;
            listed += (long) strips(source) * header(source);
            panelCount += Integer.signum(source.panelLength);
        }
        long bytes = Integer.BYTES * (given + 3L * panelCount) + Character.BYTES * (given + listed);
        if (spentBytes + bytes > FREE_BYTES + BYTES_PER_ENTRY * indices.entriesOf(0, to)) {
            return null;
        }
        spentBytes += bytes;
        Arrays.sort(ascending);
        lists = new char[(int) listed];
        int[] panels = new int[3 * panelCount];
        layOut(ascending, panels);
        Tape.Loads loads = new Tape.Loads(new int[given], scaleBits, scales, new char[given]);
        for (int j = from, loaded = 0; j < to; j++) {
            placeColumn(j);
            loaded = listLoads(columnOrder[j], loads, loaded);
            visitUpdates(j, true);
        }
        return new Tape(from, to, loads.inOrderIfDense((int) indices.entriesOf(from, to)), lists, panels);
    }

    /** Lists a column of A from the index {@code first} on, and returns the index after it. */
    private int listLoads(int column, Tape.Loads loads, int first) {
        Pattern matrix = indices.structure.entries().pattern();
        double[] rowScales = indices.structure.rowScales();
        int least = Math.getExponent(scales[0]);
        int at = first;
        for (int slot = matrix.pointers()[column], end = matrix.pointers()[column + 1]; slot < end; slot++) {
            int row = matrix.indices()[slot];
            loads.words()[at] = slot << scaleBits | (Math.getExponent(rowScales[row]) - least);
            loads.places()[at++] = (char) placeOfRow[indices.positions[row]];
        }
        return at;
    }

    private Source source(int column) {
        if (sourceNumbers[column] == 0) {
            if (sourceCount == sources.size()) {
                sources.add(new Source());
            }
            Source source = sources.get(sourceCount++);
            source.column = column;
            source.stripTargets = 0;
            source.panelLength = 0;
            source.written = 0;
            sourceNumbers[column] = sourceCount;
        }
        return sources.get(sourceNumbers[column] - 1);
    }

    private int length(int column) {
        return lowerStarts[column + 1] - lowerStarts[column];
    }

    private int header(Source source) {
        return source.column >= from ? Tape.OWN_HEADER : Tape.EARLIER_HEADER;
    }

    private int strips(Source source) {
        boolean needed = source.column >= from || source.stripTargets > 0;
        return needed ? Math.ceilDiv(length(source.column), Tape.STRIP_ROWS) : 0;
    }

    /** Gives each source its share of the lists, and writes the strips' headers and the panels. */
    private void layOut(int[] ascending, int[] panels) {
        int firstPivot = (int) indices.entriesOf(from, to) - (to - from);
        int panel = 0;
        int cursor = 0;
        for (int column : ascending) {
            if (column == from) {
                panel = putPanel(panels, panel, cursor, cursor, from - 1);
            }
            Source source = source(column);
            source.stripStart = cursor;
            for (int strip = 0, strips = strips(source); strip < strips; strip++) {
                int first = lowerStarts[column] + strip * Tape.STRIP_ROWS;
                int rows = Math.min(lowerStarts[column + 1] - first, Tape.STRIP_ROWS);
                lists[cursor] = Tape.shape(rows, source.stripTargets);
                if (column >= from) {
                    lists[cursor + 1] = (char) (firstPivot + column - from);
                } else {
                    lists[cursor + 1] = (char) first;
                    lists[cursor + 2] = (char) (first >> Character.SIZE);
                }
                cursor += header(source) + source.stripTargets * (1 + rows);
            }
            source.panelCursor = cursor;
            cursor += source.panelLength;
            if (source.panelLength > 0) {
                panel = putPanel(panels, panel, source.panelCursor, cursor, column);
            }
        }
        putPanel(panels, panel, cursor, cursor, to - 1);
    }

    private static int putPanel(int[] panels, int at, int start, int end, int column) {
        panels[at] = start;
        panels[at + 1] = end;
        panels[at + 2] = column;
        return at + 3;
    }

    private void placeColumn(int j) {
        int lowerSize = lowerStarts[to] - lowerStarts[from];
        int upperSize = indices.upperStarts[to] - indices.upperStarts[from];
        for (int p = lowerStarts[j]; p < lowerStarts[j + 1]; p++) {
            placeOfRow[lowerRows[p]] = p - lowerStarts[from];
        }
        for (int p = indices.upperStarts[j]; p < indices.upperStarts[j + 1]; p++) {
            placeOfRow[indices.upperRows[p]] = lowerSize + p - indices.upperStarts[from];
        }
        placeOfRow[j] = lowerSize + upperSize + j - from;
    }

    /** Counts the updates of column j at their sources, or lists them there. */
    private void visitUpdates(int j, boolean listing) {
        int blockStart = indices.structure.blockStarts()[indices.blockOf(j)];
        int p = indices.upperStarts[j];
        while (p < indices.upperStarts[j + 1]) {
            int k = indices.upperRows[p];
            int end = k + Math.min(widths[k], (k < from ? from : j) - k);
            p += k < blockStart ? 1 : end - k;
            if (k < blockStart) {
                continue;
            }
            if (lowerStarts[end] - lowerStarts[k] > MOST_STRIP_PRODUCTS) {
                Source source = source(end - 1);
                if (listing) {
                    listPanel(source, k);
                } else {
                    source.panelLength += 2 + length(k + Tape.groupWidth(end - k) - 1);
                }
            } else {
                for (; k < end; k++) {
                    if (listing) {
                        listStrips(source(k));
                    } else {
                        source(k).stripTargets++;
                    }
                }
            }
        }
    }

    private void listPanel(Source source, int first) {
        int width = source.column + 1 - first;
        int at = source.panelCursor;
        lists[at++] = (char) width;
        lists[at++] = (char) placeOfRow[first];
        int listed = first + Tape.groupWidth(width) - 1;
        for (int q = lowerStarts[listed], end = lowerStarts[listed + 1]; q < end; q++) {
            lists[at++] = (char) placeOfRow[lowerRows[q]];
        }
        source.panelCursor = at;
    }

    private void listStrips(Source source) {
        int start = source.stripStart;
        int q = lowerStarts[source.column];
        int end = lowerStarts[source.column + 1];
        while (q < end) {
            int rows = Math.min(end - q, Tape.STRIP_ROWS);
            start += header(source);
            int at = start + source.written * (1 + rows);
            lists[at] = (char) placeOfRow[source.column];
            for (int row = 1; row <= rows; row++) {
                lists[at + row] = (char) placeOfRow[lowerRows[q++]];
            }
            start += source.stripTargets * (1 + rows);
        }
        source.written++;
    }
}
