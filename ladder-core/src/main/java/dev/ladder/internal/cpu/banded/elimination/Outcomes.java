package dev.ladder.internal.cpu.banded.elimination;

import dev.ladder.data.Buffer;
import dev.ladder.data.Int32;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.cpu.runtime.Operands;
import dev.ladder.internal.memory.Memory;

/** The status codes of one call. All start as OK, and a member keeps the worst that any thread reports. */
public final class Outcomes {
    private final Memory codes;
    private final int count;

    public Outcomes(Buffer<Int32> codes) {
        this.codes = Operands.memory(codes);
        this.count = (int) codes.length();
        this.codes.clear();
    }

    /** Reports on a member of x. A single code stands for all of them. */
    synchronized void report(int member, int code) {
        int index = count == 1 ? 0 : member;
        int old = codes.integer(index);
        codes.setInteger(index, Codes.worse(old, code));
    }

    /** Gives every member the first one's code. */
    public void repeatFirst() {
        int code = codes.integer(0);
        for (int member = 1; member < count && code != Codes.OK; member++) {
            report(member, code);
        }
    }

    public boolean isShareable() {
        return codes.isShareable();
    }
}
