package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.memory.Memory;
import java.util.Arrays;
import java.util.BitSet;

/** Changes a few of one matrix's values, and leaves its slots as a load of them all would. */
public final class ValuePatch {
    /** The columns of A that the last patch changed. For Cholesky, its rows too. */
    public final BitSet columns = new BitSet();

    public final BitSet rows = new BitSet();

    private final MatrixValues values;
    private final EntryMap entries;
    private final int parts;

    /** The caller's entries of each slot, as a chain in their order that ends with -1. Empty if they are the slots. */
    private final int[] firstEntries;

    private final int[] nextEntries;

    public ValuePatch(MatrixValues values) {
        this.values = values;
        entries = values.entries;
        parts = values.type().parts();
        firstEntries = new int[entries.isIdentity() ? 0 : entries.pattern().entries()];
        nextEntries = new int[entries.isIdentity() ? 0 : entries.callerEntries()];
        Arrays.fill(firstEntries, -1);
        for (int entry = nextEntries.length - 1; entry >= 0; entry--) {
            nextEntries[entry] = firstEntries[entries.slot(entry)];
            firstEntries[entries.slot(entry)] = entry;
        }
    }

    /**
     * Takes the listed entries from the array of the precision; the other is empty. Returns false if the values must be
     * loaded whole: above all, if an entry differs that is not listed.
     */
    public boolean apply(double[] doubles, float[] floats, int[] changed) {
        Memory given = values.asGiven();
        if (given == null) {
            return false;
        }
        for (int entry : changed) {
            for (int k = entry * parts; k < (entry + 1) * parts; k++) {
                Reals.set(given, k, floats.length > 0 ? floats[k] : doubles[k]);
            }
        }
        if (floats.length > 0 ? !Arrays.equals(floats, given.floats) : !Arrays.equals(doubles, given.doubles)) {
            return false;
        }
        rows.clear();
        columns.clear();
        for (int entry : changed) {
            int slot = entries.slot(entry);
            if (!entries.isIdentity()) {
                sum(given, slot);
            }
            columns.set(entries.columns()[slot]);
            rows.set(entries.pattern().indices()[slot]);
        }
        if (entries.isHermitian()) {
            columns.or(rows);
        }
        return true;
    }

    private void sum(Memory given, int slot) {
        Memory packs = values.packs;
        int mirror = entries.symmetry() == EntryMap.Symmetry.ONE_TRIANGLE ? entries.mirrors()[slot] : slot;
        for (int part = 0; part < parts; part++) {
            int index = slot * parts + part;
            Reals.set(packs, index, 0);
            for (int entry = firstEntries[slot]; entry >= 0; entry = nextEntries[entry]) {
                Reals.set(packs, index, Reals.get(packs, index) + Reals.get(given, entry * parts + part));
            }
            if (mirror != slot) {
                Reals.set(packs, mirror * parts + part, Reals.get(packs, index) * (part == 0 ? 1 : -1));
            }
        }
    }

    /** Returns whether the changed columns are as symmetric as they should be. */
    public boolean keepsSymmetry() {
        int[] pointers = entries.pattern().pointers();
        for (int j = columns.nextSetBit(0); entries.isHermitian() && j >= 0; j = columns.nextSetBit(j + 1)) {
            if (values.asymmetricLanes(pointers[j], pointers[j + 1]) != 0) {
                return false;
            }
        }
        return true;
    }
}
