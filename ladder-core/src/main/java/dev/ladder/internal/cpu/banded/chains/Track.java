package dev.ladder.internal.cpu.banded.chains;

import dev.ladder.internal.cpu.banded.elimination.Sides;
import dev.ladder.internal.cpu.transfer.Lines;
import dev.ladder.internal.memory.Memory;

/** A cursor over evenly spaced lines. The entry for row i of lane k is at {@code start + i * rowStep + k * laneStep}. */
public final class Track {
    public final Memory memory;
    public final long rowStep;
    public final long laneStep;

    private final long lineStep;
    private long start;

    /** Gives lane 0 a line, whose entry {@code shift} is the one for row 0. The lanes are {@code spacing} lines apart. */
    public Track(Lines lines, int line, int shift, int spacing) {
        this.memory = lines.memory(line);
        this.rowStep = lines.rowStep();
        this.lineStep = lines.lineStep();
        this.laneStep = spacing * lineStep;
        this.start = lines.start(line) + shift * rowStep;
    }

    /** Has one place for all lanes of a row. */
    public Track(Memory memory, int start, int rowStep) {
        this.memory = memory;
        this.rowStep = rowStep;
        this.lineStep = 0;
        this.laneStep = 0;
        this.start = start;
    }

    /** Follows the lanes of a plane. */
    Track(Sides sides) {
        this.memory = sides.memory();
        this.rowStep = sides.width();
        this.lineStep = 1;
        this.laneStep = 1;
        this.start = sides.start();
    }

    void advance(int lines) {
        start += lines * lineStep;
    }

    public long at(int lane, int row) {
        return start + lane * laneStep + row * rowStep;
    }

    boolean hasPlacesOf(Track other) {
        return start == other.start && rowStep == other.rowStep && lineStep == other.lineStep;
    }
}
