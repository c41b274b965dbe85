package dev.ladder.internal.cpu.banded;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;
import java.lang.foreign.ValueLayout;

/** The status codes of one call. All start as OK. Threads that report on one member report the same failure. */
final class Outcomes {
    private final Memory codes;
    private final int count;

    Outcomes(Buffer<Int32> codes) {
        this.codes = Operands.memory(codes);
        this.count = (int) codes.length();
        this.codes.segment.fill((byte) Codes.OK);
    }

    /** Reports on a member of x. A single code stands for all of them. */
    void report(int member, int code) {
        if (code != Codes.OK) {
            codes.segment.setAtIndex(ValueLayout.JAVA_INT, count == 1 ? 0 : member, code);
        }
    }

    /** Gives every member the first one's code. */
    void repeatFirst() {
        int code = codes.segment.getAtIndex(ValueLayout.JAVA_INT, 0);
        for (int member = 1; member < count; member++) {
            report(member, code);
        }
    }

    boolean isShareable() {
        return codes.isShareable();
    }
}
