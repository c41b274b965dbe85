package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.symbolic.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts an LU factorization into runs of columns, and records a {@link Tape} for each where one is worth its memory. */
final class TapeRecorder {
    /** The entries of a run, few enough for its work array to stay in the first-level cache. */
    private static final int RUN_ENTRIES = 2048;

    /** Tapes may take this much for each entry of the factors so far, and {@link #FREE_BYTES} besides. */
    private static final int BYTES_PER_ENTRY = 24;

    private static final int FREE_BYTES = 1 << 20;

    /** An update of at most this many products is spelled out entry by entry. */
    private static final int MOST_SINGLES = 12;

    private final ColumnSchedule schedule;

    /** How many columns, from each on, form a supernode: L(:, k) has the row k + 1 and those of L(:, k + 1). */
    private final int[] widths;

    /** The place of each row of the current column. */
    private final int[] placeOfRow;

    /** The step after which each column of L is ready. Steps start again in each run. */
    private final int[] readyAfter;

    private StepList singles = new StepList(2);
    private StepList columns = new StepList(4);
    private StepList divisions = new StepList(1);
    private final IntList places = new IntList();
    private final IntList slots = new IntList();
    private final IntList loads = new IntList();
    private long spentBytes;
    private int from;
    private int to;

    /** The first step in which the current column's next single update may run. */
    private int singleStep;

    /** The same for its next column update, or its divisions. */
    private int columnStep;

    private TapeRecorder(ColumnSchedule schedule) {
        this.schedule = schedule;
        placeOfRow = new int[schedule.order];
        readyAfter = new int[schedule.order];
        widths = new int[schedule.order];
        for (int k = schedule.order - 1; k >= 0; k--) {
            widths[k] = continuesSupernode(k) ? widths[k + 1] + 1 : 1;
        }
    }

    private boolean continuesSupernode(int k) {
        int[] rows = schedule.lowerRows;
        int first = schedule.lowerStarts[k];
        int next = schedule.lowerStarts[k + 1];
        return first < next
                && rows[first] == k + 1
                && Arrays.equals(rows, first + 1, next, rows, next, schedule.lowerStarts[k + 2]);
    }

    /** Returns the tapes in order. Columns between them are left to the plain loop. */
    static Tape[] record(ColumnSchedule schedule) {
        TapeRecorder recorder = new TapeRecorder(schedule);
        List<Tape> tapes = new ArrayList<>();
        for (int from = 0, to = 1; from < schedule.order; from = to++) {
            while (to < schedule.order && schedule.entriesOf(from, to + 1) <= RUN_ENTRIES) {
                to++;
            }
            Tape tape = schedule.entriesOf(from, to) <= Tape.LOW_HALF ? recorder.record(from, to) : null;
            if (tape != null) {
                tapes.add(tape);
            }
        }
        return tapes.toArray(Tape[]::new);
    }

    private @Nullable Tape record(int first, int end) {
        from = first;
        to = end;
        singles = new StepList(2);
        columns = new StepList(4);
        divisions = new StepList(1);
        List.of(places, slots, loads).forEach(IntList::clear);
        int steps = 0;
        for (int j = from; j < to; j++) {
            placeColumn(j);
            recordLoads(j);
            recordUpdates(j);
            recordDivisions(j);
            steps = Math.max(steps, columnStep + 1);
            if (spentBytes + bytes() > FREE_BYTES + BYTES_PER_ENTRY * schedule.entriesOf(0, to)) {
                return null;
            }
        }
        spentBytes += bytes();
        char[] narrowPlaces = new char[places.size()];
        for (int i = 0; i < narrowPlaces.length; i++) {
            narrowPlaces[i] = (char) places.get(i);
        }
        int[] ends = new int[3 * steps];
        return new Tape(
                from,
                to,
                slots.toArray(),
                loads.toArray(),
                ends,
                paired(singles.sorted(ends, 0)),
                columns.sorted(ends, 1),
                divisions.sorted(ends, 2),
                narrowPlaces);
    }

    private static long[] paired(int[] words) {
        long[] pairs = new long[words.length / 2];
        Arrays.setAll(pairs, i -> Integer.toUnsignedLong(words[2 * i]) | (long) words[2 * i + 1] << Integer.SIZE);
        return pairs;
    }

    private long bytes() {
        long ints = 2L * slots.size() + singles.words() + columns.words() + divisions.words();
        return Integer.BYTES * ints + (long) Character.BYTES * places.size();
    }

    private void placeColumn(int j) {
        int lowerSize = schedule.lowerStarts[to] - schedule.lowerStarts[from];
        int upperSize = schedule.upperStarts[to] - schedule.upperStarts[from];
        for (int p = schedule.lowerStarts[j]; p < schedule.lowerStarts[j + 1]; p++) {
            placeOfRow[schedule.lowerRows[p]] = p - schedule.lowerStarts[from];
        }
        for (int p = schedule.upperStarts[j]; p < schedule.upperStarts[j + 1]; p++) {
            placeOfRow[schedule.upperRows[p]] = lowerSize + p - schedule.upperStarts[from];
        }
        placeOfRow[j] = lowerSize + upperSize + j - from;
    }

    private void recordLoads(int j) {
        Pattern matrix = schedule.structure.entries().pattern();
        int column = schedule.structure.columnOrder()[j];
        for (int slot = matrix.pointers()[column]; slot < matrix.pointers()[column + 1]; slot++) {
            int row = schedule.positions[matrix.indices()[slot]];
            int exponent = Math.getExponent(schedule.scales[row]) + Double.MAX_EXPONENT;
            slots.add(slot);
            loads.add(Tape.halves(placeOfRow[row], exponent));
        }
    }

    private void recordUpdates(int j) {
        singleStep = 0;
        columnStep = 0;
        int p = schedule.upperStarts[j];
        int blockStart = schedule.structure.blockStarts()[schedule.blockOf(j)];
        while (p < schedule.upperStarts[j + 1]) {
            int k = schedule.upperRows[p];
            int width = Math.min(widths[k], j - k);
            if (k < blockStart) {
                p++;
            } else {
                recordSupernode(k, k + width);
                p += width;
            }
        }
    }

    private void recordSupernode(int k, int end) {
        int ready = end > from ? readyAfter[end - 1] + 1 : 0;
        if (schedule.lowerStarts[end] - schedule.lowerStarts[k] <= MOST_SINGLES) {
            recordSingles(k, end, ready);
            return;
        }
        columnStep = Math.max(columnStep, ready);
        singleStep = columnStep + 1;
        // Groups of up to four columns work on the tails of the first group's places.
        int listed = k + Math.min(Integer.highestOneBit(end - k), 4) - 1;
        for (int q = schedule.lowerStarts[listed]; q < schedule.lowerStarts[listed + 1]; q++) {
            places.add(placeOfRow[schedule.lowerRows[q]]);
        }
        int length = schedule.lowerStarts[end] - schedule.lowerStarts[end - 1];
        columns.at(columnStep)
                .add(Tape.halves(end - k, placeOfRow[k]))
                .add(schedule.lowerStarts[k])
                .add(length)
                .add(places.size() - length);
    }

    private void recordSingles(int first, int end, int ready) {
        singleStep = Math.max(singleStep, ready);
        columnStep = singleStep;
        for (int k = first; k < end; k++) {
            for (int q = schedule.lowerStarts[k]; q < schedule.lowerStarts[k + 1]; q++) {
                singles.at(singleStep)
                        .add(Tape.halves(placeOfRow[schedule.lowerRows[q]], placeOfRow[k]))
                        .add(q);
            }
        }
    }

    private void recordDivisions(int j) {
        for (int q = schedule.lowerStarts[j]; q < schedule.lowerStarts[j + 1]; q++) {
            divisions.at(columnStep).add(Tape.halves(q - schedule.lowerStarts[from], placeOfRow[j]));
        }
        readyAfter[j] = columnStep;
    }
}
