package dev.ladder.internal.cpu.wide;

import dev.ladder.internal.cpu.arithmetic.Real;
import dev.ladder.internal.cpu.arithmetic.Value;
import dev.ladder.internal.memory.Memory;

/** Reads and writes work space by the number of a pack. */
final class Cells {
    private Cells() {}

    static Value get(Memory memory, int pack) {
        int index = pack * Value.lanes();
        return Value.loadPack(memory, index);
    }

    static void put(Memory memory, int pack, Value value) {
        int index = pack * Value.lanes();
        value.storePack(memory, index);
    }

    static void put(Memory memory, int pack, Real real) {
        put(memory, pack, Value.of(real, Real.of(0)));
    }

    /** Returns at most the modulus, and all of it for a real number, without squaring. */
    static Real size(Value entry) {
        Real size = entry.re().abs();
        return Value.parts() == 1
                ? size
                : size.larger(entry.im().abs()).larger(entry.magnitude().times(Real.of(0.7)));
    }
}
