package dev.ladder.internal.cpu.sparse.columns.tape;

import dev.ladder.internal.cpu.sparse.columns.ColumnIndices;
import dev.ladder.internal.symbolic.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records a {@link Tape} for each run of columns where one is worth its memory. The
 * pattern lists updates by target and a tape lists them by source, so this is a counting sort.
 */
final class TapeRecorder {
    /** Tapes may take this much for each entry of the factors so far, and {@link #FREE_BYTES} besides. */
    private static final int BYTES_PER_ENTRY = 16;

    private static final int FREE_BYTES = 1 << 20;

    /** A supernode's update of one column is done in short columns if it has at most this many products. */
    private static final int MOST_SHORT_PRODUCTS = 14;

    private final ColumnIndices indices;
    private final int[] lowerStarts;
    private final int[] lowerRows;

    /** How many columns, from each on, form a supernode within one run: L(:, k) has the row k + 1 and those of L(:, k + 1). */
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

    /** A column of L, with the short columns that it makes and the supernode that it ends. */
    private static final class Source {
        int column;
        int shortTargets;
        int supernodeLength;

        /** Where the lists of the first short column begin, and how many targets are written. */
        int shortStart;

        int written;

        /** Where the supernode's next list goes. */
        int supernodeCursor;
    }

    private TapeRecorder(ColumnIndices indices, int[] runStarts) {
        this.indices = indices;
        lowerStarts = indices.lowerStarts;
        lowerRows = indices.lowerRows;
        placeOfRow = new int[indices.order];
        sourceNumbers = new int[indices.order];
        int least = Integer.MAX_VALUE;
        int most = Integer.MIN_VALUE;
        for (double scale : indices.scales) {
            least = Math.min(least, Math.getExponent(scale));
            most = Math.max(most, Math.getExponent(scale));
        }
        int spread = most - least;
        scaleBits = Integer.SIZE - Integer.numberOfLeadingZeros(spread + 1);
        scales = new double[1 << scaleBits];
        for (int step = 0; step <= spread; step++) {
            scales[step] = Math.scalb(1.0, least + step);
        }
        widths = new int[indices.order];
        for (int run = 0; run + 1 < runStarts.length; run++) {
            for (int end = runStarts[run + 1], k = end - 1; k >= runStarts[run]; k--) {
                widths[k] = k + 1 < end && continuesSupernode(k) ? widths[k + 1] + 1 : 1;
            }
        }
    }

    private boolean continuesSupernode(int k) {
        int first = lowerStarts[k];
        int next = lowerStarts[k + 1];
        return first < next
                && lowerRows[first] == k + 1
                && Arrays.equals(lowerRows, first + 1, next, lowerRows, next, lowerStarts[k + 2]);
    }

    /** Returns a tape for each run, or null where it is left to the plain loop. */
    static @Nullable Tape[] record(ColumnIndices indices, int[] runStarts) {
        TapeRecorder recorder = new TapeRecorder(indices, runStarts);
        @Nullable Tape[] tapes = new Tape[runStarts.length - 1];
        if ((long) indices.structure.entries().pattern().entries() << recorder.scaleBits <= 1L << Integer.SIZE) {
            for (int run = 0; run < tapes.length; run++) {
                boolean fits = indices.entriesOf(runStarts[run], runStarts[run + 1]) <= Tape.LAST_PLACE;
                tapes[run] = fits ? recorder.record(runStarts[run], runStarts[run + 1]) : null;
            }
        }
        return tapes;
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
        int supernodeCount = 2;
        for (int i = 0; i < sourceCount; i++) {
            Source source = sources.get(i);
            ascending[i] = source.column;
            listed += (long) source.shortTargets * (length(source.column) + shortColumns(source))
                    + source.supernodeLength;
            listed += (long) shortColumns(source) * header(source);
            supernodeCount += Integer.signum(source.supernodeLength);
        }
        long bytes = Integer.BYTES * (given + 3L * supernodeCount) + Character.BYTES * (given + listed);
        if (spentBytes + bytes > FREE_BYTES + BYTES_PER_ENTRY * indices.entriesOf(0, to)) {
            return null;
        }
        spentBytes += bytes;
        Arrays.sort(ascending);
        lists = new char[(int) listed];
        int[] supernodes = new int[3 * supernodeCount];
        layOut(ascending, supernodes);
        Tape.Loads loads = new Tape.Loads(new int[given], scaleBits, scales, new char[given]);
        for (int j = from, loaded = 0; j < to; j++) {
            placeColumn(j);
            loaded = listLoads(columnOrder[j], loads, loaded);
            visitUpdates(j, true);
        }
        return new Tape(from, to, loads.inOrderIfDense((int) indices.entriesOf(from, to)), lists, supernodes);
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
            source.shortTargets = 0;
            source.supernodeLength = 0;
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

    private int shortColumns(Source source) {
        boolean needed = source.column >= from || source.shortTargets > 0;
        return needed ? Math.ceilDiv(length(source.column), Tape.SHORT_ROWS) : 0;
    }

    /** Gives each source its share of the lists, and writes the short columns' headers and the supernodes. */
    private void layOut(int[] ascending, int[] supernodes) {
        int firstPivot = (int) indices.entriesOf(from, to) - (to - from);
        int supernode = 0;
        int cursor = 0;
        for (int column : ascending) {
            if (column == from) {
                supernode = putSupernode(supernodes, supernode, cursor, cursor, from - 1);
            }
            Source source = source(column);
            source.shortStart = cursor;
            for (int k = 0, count = shortColumns(source); k < count; k++) {
                int first = lowerStarts[column] + k * Tape.SHORT_ROWS;
                int rows = Math.min(lowerStarts[column + 1] - first, Tape.SHORT_ROWS);
                lists[cursor] = Tape.shape(rows, source.shortTargets);
                if (column >= from) {
                    lists[cursor + 1] = (char) (firstPivot + column - from);
                } else {
                    lists[cursor + 1] = (char) first;
                    lists[cursor + 2] = (char) (first >> Character.SIZE);
                }
                cursor += header(source) + source.shortTargets * (1 + rows);
            }
            source.supernodeCursor = cursor;
            cursor += source.supernodeLength;
            if (source.supernodeLength > 0) {
                supernode = putSupernode(supernodes, supernode, source.supernodeCursor, cursor, column);
            }
        }
        putSupernode(supernodes, supernode, cursor, cursor, to - 1);
    }

    private static int putSupernode(int[] supernodes, int at, int start, int end, int column) {
        supernodes[at] = start;
        supernodes[at + 1] = end;
        supernodes[at + 2] = column;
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
            if (lowerStarts[end] - lowerStarts[k] > MOST_SHORT_PRODUCTS) {
                Source source = source(end - 1);
                if (listing) {
                    listSupernode(source, k);
                } else {
                    source.supernodeLength += 2 + length(k + Tape.groupWidth(end - k) - 1);
                }
            } else {
                for (; k < end; k++) {
                    if (listing) {
                        listShortColumns(source(k));
                    } else {
                        source(k).shortTargets++;
                    }
                }
            }
        }
    }

    private void listSupernode(Source source, int first) {
        int width = source.column + 1 - first;
        int at = source.supernodeCursor;
        lists[at++] = (char) width;
        lists[at++] = (char) placeOfRow[first];
        int listed = first + Tape.groupWidth(width) - 1;
        for (int q = lowerStarts[listed], end = lowerStarts[listed + 1]; q < end; q++) {
            lists[at++] = (char) placeOfRow[lowerRows[q]];
        }
        source.supernodeCursor = at;
    }

    private void listShortColumns(Source source) {
        int start = source.shortStart;
        int q = lowerStarts[source.column];
        int end = lowerStarts[source.column + 1];
        while (q < end) {
            int rows = Math.min(end - q, Tape.SHORT_ROWS);
            start += header(source);
            int at = start + source.written * (1 + rows);
            lists[at] = (char) placeOfRow[source.column];
            for (int row = 1; row <= rows; row++) {
                lists[at + row] = (char) placeOfRow[lowerRows[q++]];
            }
            start += source.shortTargets * (1 + rows);
        }
        source.written++;
    }
}
