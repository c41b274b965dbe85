package dev.ladder.internal.cpu.transfer;

/** Entry {@code entry + k * entryStep} of a line goes to row {@code row + k * rowStep} of a plane, for k below length. */
public record Stretch(int entry, int entryStep, int row, int rowStep, int length) {
    public static Stretch of(int entry, int row, int length) {
        return new Stretch(entry, 1, row, 1, length);
    }

    /** Returns how many of the entries go to rows above {@code limit}. */
    int countAbove(int limit) {
        return Math.clamp(Math.ceilDiv((long) limit - row, rowStep), 0, length);
    }
}
