package dev.ladder.cuda.sparse;

import dev.ladder.internal.backend.CsrKernels;
import dev.ladder.internal.backend.sparse.EntryMap;
import dev.ladder.internal.symbolic.Pattern;

/** The addresses of {@code Summands} in {@code sparse_values.cu}: the caller's entries that each slot of a matrix sums. */
record Summands(long starts, long entries) {
    private static final Summands IDENTITY = new Summands(0, 0);

    static Summands of(DeviceArrays arrays, EntryMap map) {
        if (map.isIdentity() && map.symmetry() != EntryMap.Symmetry.ONE_TRIANGLE) {
            return IDENTITY;
        }
        int[] starts = new int[map.pattern().entries() + 1];
        forEachSummand(map, (slot, entry) -> starts[slot + 1]++);
        Pattern.accumulate(starts);
        int[] next = starts.clone();
        int[] entries = new int[starts[starts.length - 1]];
        forEachSummand(map, (slot, entry) -> entries[next[slot]++] = entry);
        return new Summands(arrays.upload(starts), arrays.upload(entries));
    }

    private interface SummandAction {
        void run(int slot, int entry);
    }

    private static void forEachSummand(EntryMap map, SummandAction action) {
        for (int entry = 0; entry < map.callerEntries(); entry++) {
            int slot = map.slot(entry);
            action.run(slot, entry);
            if (map.symmetry() == EntryMap.Symmetry.ONE_TRIANGLE && map.mirrors()[slot] != slot) {
                action.run(map.mirrors()[slot], CsrKernels.conjugated(entry));
            }
        }
    }
}
