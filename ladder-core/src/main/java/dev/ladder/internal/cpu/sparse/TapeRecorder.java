package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.symbolic.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts an LU factorization into runs of columns, and records a {@link Tape} for each where one is worth its memory. */
final class TapeRecorder {
    /** The entries of a run, few enough for its work array to stay in the first-level cache. */
    private static final int RUN_ENTRIES = Integer.getInteger("run", 2048);

    /** Tapes may take this much for each entry of the factors so far, and {@link #FREE_BYTES} besides. */
    private static final int BYTES_PER_ENTRY = 16;

    private static final int FREE_BYTES = 1 << 20;

    private final ColumnSchedule schedule;

    /** How many columns, from each on, form a supernode: L(:, k) has the row k + 1 and those of L(:, k + 1). */
    private final int[] widths;

    /** The place of each row of the current column. */
    private final int[] placeOfRow;

    /** The step after which each column of L is ready. Steps start again in each run. */
    private final int[] readyAfter;

    private final IntList words = new IntList();
    private final IntList starts = new IntList();
    private final IntList keys = new IntList();
    private final IntList places = new IntList();
    private final IntList slots = new IntList();
    private final IntList loads = new IntList();
    private int from;
    private int to;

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
        long spent = 0;
        for (int from = 0, to = 1; from < schedule.order; from = to++) {
            while (to < schedule.order && schedule.entriesOf(from, to + 1) <= RUN_ENTRIES) {
                to++;
            }
            if (schedule.entriesOf(from, to) + Tape.SPARE <= Tape.PLACES) {
                Tape tape = recorder.record(from, to, FREE_BYTES + BYTES_PER_ENTRY * schedule.entriesOf(0, to) - spent);
                if (tape != null) {
                    tapes.add(tape);
                    spent += tape.bytes();
                }
            }
        }
        return tapes.toArray(Tape[]::new);
    }

    private @Nullable Tape record(int first, int end, long mostBytes) {
        from = first;
        to = end;
        List.of(words, starts, keys, places, slots, loads).forEach(IntList::clear);
        for (int j = from; j < to; j++) {
            placeColumn(j);
            recordLoads(j);
            recordDivisions(j, recordUpdates(j) + 1);
            if (Integer.BYTES * (words.size() + 2L * slots.size()) + (long) Character.BYTES * places.size() > mostBytes) {
                return null;
            }
        }
        char[] narrowPlaces = new char[places.size()];
        for (int i = 0; i < narrowPlaces.length; i++) {
            narrowPlaces[i] = (char) places.get(i);
        }
        return new Tape(from, to, slots.toArray(), loads.toArray(), sortedCode(), narrowPlaces);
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
            loads.add(exponent << Tape.HALF | placeOfRow[row]);
        }
    }

    /** Returns the step of the last update. */
    private int recordUpdates(int j) {
        int step = 0;
        int p = schedule.upperStarts[j];
        int blockStart = schedule.structure.blockStarts()[schedule.blockOf(j)];
        while (p < schedule.upperStarts[j + 1] && schedule.upperRows[p] < blockStart) {
            p++;
        }
        while (p < schedule.upperStarts[j + 1]) {
            int k = schedule.upperRows[p];
            int end = k + Math.min(widths[k], j - k);
            p += end - k;
            // Each group of four works on the tail of the first group's places.
            int shared = places.size();
            if (end - k >= 4) {
                for (int q = schedule.lowerStarts[k + 3]; q < schedule.lowerStarts[k + 4]; q++) {
                    places.add(placeOfRow[schedule.lowerRows[q]]);
                }
            }
            while (k < end) {
                int width = end - k >= 4 ? 4 : Math.min(end - k, 2);
                int last = k + width - 1;
                step = Math.max(step, last >= from ? readyAfter[last] : 0) + 1;
                recordUpdate(step, k, width, shared);
                shared += width;
                k += width;
            }
        }
        return step;
    }

    private void recordUpdate(int step, int k, int width, int sharedPlaces) {
        int first = schedule.lowerStarts[k + width - 1];
        int end = schedule.lowerStarts[k + width];
        if (width == 4) {
            begin(step, Tape.UPDATE_4, 0, placeOfRow[k], schedule.lowerStarts[k]);
            words.add(end - first);
            words.add(sharedPlaces);
        } else if (width == 2 || first < end) {
            begin(step, width == 2 ? Tape.UPDATE_2 : Tape.UPDATE_1, (end - first + 1) / 2, placeOfRow[k], schedule.lowerStarts[k]);
            if (width == 2) {
                words.add(first);
            }
            int q = first;
            do {
                int pair = placeOrSpare(q, end) | placeOrSpare(q + 1, end) << Tape.HALF;
                q += 2;
                words.add(q < end ? pair : pair | Integer.MIN_VALUE);
            } while (q < end);
        }
    }

    /** Padding takes the spare places in turn, so that no instruction waits for another's. */
    private int placeOrSpare(int q, int end) {
        return q < end
                ? placeOfRow[schedule.lowerRows[q]]
                : (int) schedule.entriesOf(from, to) + words.size() % Tape.SPARE;
    }

    private void recordDivisions(int j, int step) {
        int q = schedule.lowerStarts[j];
        while (q < schedule.lowerStarts[j + 1]) {
            int count = Math.min(Integer.highestOneBit(schedule.lowerStarts[j + 1] - q), 4);
            begin(step, Tape.DIVIDE_1 + Integer.numberOfTrailingZeros(count), 0, placeOfRow[j], q);
            q += count;
        }
        readyAfter[j] = step;
    }

    private void begin(int step, int code, int iterations, int place, int lowerIndex) {
        starts.add(words.size());
        keys.add((step * 8 + code) * 16 + Math.min(iterations, 15));
        words.add(place << Tape.HALF | code);
        words.add(lowerIndex);
    }

    /** Instructions of one step are independent, so they may be sorted by kind and length. */
    private int[] sortedCode() {
        long[] sorted = new long[keys.size()];
        Arrays.setAll(sorted, instruction -> (long) keys.get(instruction) << Integer.SIZE | instruction);
        Arrays.sort(sorted);
        starts.add(words.size());
        int[] code = new int[words.size()];
        int size = 0;
        for (long key : sorted) {
            for (int word = starts.get((int) key); word < starts.get((int) key + 1); word++) {
                code[size++] = words.get(word);
            }
        }
        return code;
    }
}
