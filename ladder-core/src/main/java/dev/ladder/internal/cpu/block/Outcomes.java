package dev.ladder.internal.cpu.block;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;

/** Writes the codes of a batch, a group at a time. Lanes beyond the last member are ignored. */
final class Outcomes {
    private final Memory codes;
    private final int count;

    Outcomes(Buffer<Int32> codes) {
        this.codes = Operands.memory(codes);
        this.count = (int) codes.length();
    }

    boolean isShareable() {
        return codes.isShareable();
    }

    void clear() {
        codes.segment.fill((byte) Codes.OK);
    }

    void set(int first, int[] group) {
        for (int lane = 0; lane < Math.min(group.length, count - first); lane++) {
            codes.segment.setAtIndex(JAVA_INT, (long) first + lane, group[lane]);
        }
    }

    /** Marks the members in a set of lanes, unless they have failed already. Threads that race here agree. */
    void markNotFinite(int first, long lanes) {
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            long member = (long) first + Long.numberOfTrailingZeros(rest);
            if (member < count && codes.segment.getAtIndex(JAVA_INT, member) == Codes.OK) {
                codes.segment.setAtIndex(JAVA_INT, member, Codes.NOT_FINITE);
            }
        }
    }
}
