package dev.ladder.internal.cpu.block;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;

/** The codes of a batch, to which threads report failures. */
final class BlockCodes {
    private final Memory codes;

    /** Goes on from the codes that the buffer holds. */
    BlockCodes(Buffer<Int32> codes) {
        this.codes = Operands.memory(codes);
    }

    static BlockCodes cleared(Buffer<Int32> codes) {
        Operands.memory(codes).clear();
        return new BlockCodes(codes);
    }

    boolean isShareable() {
        return codes.isShareable();
    }

    void report(int member, int code) {
        if (code != Codes.OK) {
            synchronized (this) {
                codes.setInteger(member, Codes.worse(codes.integer(member), code));
            }
        }
    }
}
