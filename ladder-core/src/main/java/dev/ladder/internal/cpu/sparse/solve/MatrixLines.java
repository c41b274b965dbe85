package dev.ladder.internal.cpu.sparse.solve;

import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.cpu.sparse.EntryList;
import dev.ladder.internal.cpu.sparse.MatrixValues;
import dev.ladder.internal.cpu.sparse.Reals;
import org.jspecify.annotations.Nullable;

/** What residuals need of a pattern, beyond its compressed columns. Each part is made when first asked for. Thread-safe. */
final class MatrixLines {
    final EntryMap entries;

    private volatile @Nullable EntryList list;
    private volatile int @Nullable [] rowWitnesses;
    private volatile int @Nullable [] columnWitnesses;

    /** A race loses a count, and no more. */
    private int misses;

    MatrixLines(EntryMap entries) {
        this.entries = entries;
    }

    EntryList list() {
        EntryList known = list;
        if (known == null) {
            known = new EntryList(entries.pattern(), 0, false);
            list = known;
        }
        return known;
    }

    /**
     * Returns a <em>witness</em> for each row, or each column: a slot that once held its largest entry. Whatever the values
     * are now, the entry there is a lower bound on the line's norm.
     */
    int[] witnesses(MatrixValues values, boolean transposed) {
        int[] known = transposed ? columnWitnesses : rowWitnesses;
        if (known == null) {
            known = new int[entries.pattern().order()];
            double[] largest = new double[known.length];
            for (int column = 0; column < known.length; column++) {
                findWitnesses(values, transposed, column, known, largest);
            }
            if (transposed) {
                columnWitnesses = known;
            } else {
                rowWitnesses = known;
            }
        }
        return known;
    }

    /** A matrix with factors has a slot in every line, and each line takes its first, even one that holds NaN. */
    private void findWitnesses(MatrixValues values, boolean transposed, int column, int[] slots, double[] largest) {
        int[] pointers = entries.pattern().pointers();
        int[] rowOfSlot = entries.pattern().indices();
        int parts = values.type().parts();
        for (int p = pointers[column], end = pointers[column + 1]; p < end; p++) {
            int line = transposed ? column : rowOfSlot[p];
            int first = p * parts * values.lanes;
            double size = Math.abs(Reals.get(values.packs, first));
            size += parts == 2 ? Math.abs(Reals.get(values.packs, first + values.lanes)) : 0;
            if (!(size < largest[line])) {
                largest[line] = size;
                slots[line] = p;
            }
        }
    }

    /** Says that the witnesses fell short of a sound solution. They are chosen anew, ever less often. */
    void missed() {
        if (Integer.bitCount(++misses) == 1 && misses > 2) {
            rowWitnesses = null;
            columnWitnesses = null;
        }
    }
}
