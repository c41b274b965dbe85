package dev.ladder.internal.memory;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The bytes that an operand's entries take: one lattice, repeated in each of its regions. Immutable. */
public final class Footprint {
    private final Lattice lattice;
    private final long span;
    /** For each address space, the first byte of every repeat, ascending. */
    private final IdentityHashMap<Object, long[]> starts;

    private final boolean overlapsItself;

    public Footprint(Region[] regions, long firstByte, Lattice lattice) {
        this.lattice = lattice;
        this.span = lattice.span();
        this.starts = new IdentityHashMap<>(regions.length);
        if (regions.length == 1) {
            starts.put(regions[0].space(), new long[] {regions[0].address() + firstByte});
        } else {
            IdentityHashMap<Object, List<Long>> grouped = new IdentityHashMap<>(regions.length);
            for (Region region : regions) {
                grouped.computeIfAbsent(region.space(), _ -> new ArrayList<>()).add(region.address() + firstByte);
            }
            grouped.forEach((space, addresses) -> starts.put(
                    space,
                    addresses.stream().mapToLong(Long::longValue).sorted().toArray()));
        }
        this.overlapsItself = lattice.overlapsItself() || (regions.length > 1 && repeatsOverlap());
    }

    public boolean overlapsItself() {
        return overlapsItself;
    }

    private boolean repeatsOverlap() {
        for (long[] ascending : starts.values()) {
            for (int i = 0; i < ascending.length; i++) {
                if (meetsAny(ascending[i], this, ascending, i + 1)) {
                    return true;
                }
            }
        }
        return false;
    }

    public boolean overlaps(Footprint other) {
        if (other.starts.size() < starts.size()) {
            return other.overlaps(this);
        }
        for (Map.Entry<Object, long[]> entry : starts.entrySet()) {
            long[] theirs = other.starts.get(entry.getKey());
            if (theirs != null && sweep(entry.getValue(), other, theirs)) {
                return true;
            }
        }
        return false;
    }

    private boolean sweep(long[] ours, Footprint other, long[] theirs) {
        int first = 0;
        for (long start : ours) {
            while (first < theirs.length && theirs[first] + other.span <= start) {
                first++;
            }
            if (meetsAny(start, other, theirs, first)) {
                return true;
            }
        }
        return false;
    }

    private boolean meetsAny(long start, Footprint other, long[] theirs, int first) {
        for (int j = first; j < theirs.length && theirs[j] < start + span; j++) {
            if (lattice.overlaps(other.lattice, theirs[j] - start)) {
                return true;
            }
        }
        return false;
    }
}
