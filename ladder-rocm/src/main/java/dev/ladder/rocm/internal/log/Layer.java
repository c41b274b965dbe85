package dev.ladder.rocm.internal.log;

/** The three logs, with their bits in a layer mask. */
enum Layer {
    TRACE(1),
    BENCH(2),
    PROFILE(4);

    private final int bit;

    Layer(int bit) {
        this.bit = bit;
    }

    boolean isIn(int mask) {
        return (mask & bit) != 0;
    }
}
