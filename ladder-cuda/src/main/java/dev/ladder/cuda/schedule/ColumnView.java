package dev.ladder.cuda.schedule;

import dev.ladder.internal.symbolic.Pattern;

/** Square compressed rows seen by columns, rows ascending, with each entry's old position. Immutable. */
public final class ColumnView {
    public final int[] starts;
    public final int[] rows;
    public final int[] positions;

    public ColumnView(int[] pointers, int[] columns) {
        int order = pointers.length - 1;
        starts = new int[order + 1];
        rows = new int[pointers[order]];
        positions = new int[pointers[order]];
        for (int p = 0; p < rows.length; p++) {
            starts[columns[p] + 1]++;
        }
        Pattern.accumulate(starts);
        int[] next = starts.clone();
        for (int i = 0; i < order; i++) {
            for (int p = pointers[i]; p < pointers[i + 1]; p++) {
                rows[next[columns[p]]] = i;
                positions[next[columns[p]]++] = p;
            }
        }
    }
}
