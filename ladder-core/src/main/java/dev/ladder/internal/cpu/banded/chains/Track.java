package dev.ladder.internal.cpu.banded.chains;

import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.memory.Memory;

/** A cursor over evenly spaced lines. The entry for row i of lane k is at {@code start + i * rowStep + k * laneStep}. */
final class Track {
    final Memory memory;
    final long rowStep;
    final long laneStep;

    private final long lineStep;
    private long start;

    /** Gives lane 0 a line, whose entry {@code shift} is the one for row 0. The lanes are {@code spacing} lines apart. */
    Track(Lines lines, int line, int shift, int spacing) {
        this.memory = lines.memory(line);
        this.rowStep = lines.rowStep();
        this.lineStep = lines.lineStep();
        this.laneStep = spacing * lineStep;
        this.start = lines.start(line) + shift * rowStep;
    }

    /** Has one scalar for all entries. */
    Track(Memory memory, int index) {
        this.memory = memory;
        this.rowStep = 0;
        this.lineStep = 0;
        this.laneStep = 0;
        this.start = index;
    }

    void advance(int lines) {
        start += lines * lineStep;
    }

    long at(int lane, int row) {
        return start + lane * laneStep + row * rowStep;
    }

    boolean hasPlacesOf(Track other) {
        return start == other.start && rowStep == other.rowStep && lineStep == other.lineStep;
    }
}
