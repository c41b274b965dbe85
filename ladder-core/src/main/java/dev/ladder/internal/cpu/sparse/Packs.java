package dev.ladder.internal.cpu.sparse;

import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Arrays whose elements are packs, one scalar for each lane. */
public final class Packs {
    private Packs() {}

    public static Value at(Memory packs, int element) {
        int index = element * Value.lanes();
        return Value.loadPack(packs, index);
    }

    public static void put(Memory packs, int element, Value value) {
        int index = element * Value.lanes();
        value.storePack(packs, index);
    }

    /** Loads an entry of a matrix: of each lane's own, or of one that all lanes share. */
    public static Value coefficient(Memory entries, int entry, boolean perLane) {
        return Value.lanes() == 1 || perLane ? at(entries, entry) : Value.broadcast(entries, entry);
    }

    /** Returns x - l u. It is not fused, so that rows in exact proportion cancel to zero more often than not. */
    public static Value eliminate(Value x, Value l, Value u) {
        return x.minus(l.times(u));
    }

    /** A real multiplier is a true quotient, so that equal rows cancel exactly. Complex division is too dear. */
    public static Value multiplier(Value entry, Value pivot, Value reciprocal) {
        return Value.parts() == 1 ? Value.of(entry.re().dividedBy(pivot.re()), entry.im()) : entry.times(reciprocal);
    }
}
