package dev.ladder.internal.cpu.block;

import static java.lang.foreign.ValueLayout.JAVA_INT;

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
        Operands.memory(codes).segment.fill((byte) Codes.OK);
        return new BlockCodes(codes);
    }

    boolean isShareable() {
        return codes.isShareable();
    }

    void report(int member, int code) {
        if (code != Codes.OK) {
            synchronized (this) {
                codes.segment.setAtIndex(
                        JAVA_INT, member, Codes.worse(codes.segment.getAtIndex(JAVA_INT, member), code));
            }
        }
    }
}
