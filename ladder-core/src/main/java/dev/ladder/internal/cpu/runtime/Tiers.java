package dev.ladder.internal.cpu.runtime;

import dev.ladder.data.ElementType;

/**
 * Deals one kind of work to its two tiers: plain kernels, which are quick at once, and vector kernels, which are tens
 * of times slower until C2 has compiled them. Both must give the same bits. Compiled code belongs to the JVM and not to
 * a context, so each path that runs kernels of its own holds one of these in a static field. Thread-safe.
 */
public final class Tiers {
    /** The tier is chosen again after about this long, so that it can change within a long call. */
    private static final double STRETCH_NANOS = 20e6;

    /** A trial is short, so that the compiler's progress is noticed. */
    private static final double TRIAL_NANOS = 1e6;

    private static final double FIRST_STRETCH_WORK = 1e6;

    private final WarmUp[] warmUps = new WarmUp[8];
    private int turns;

    /** Does the items from {@code from} up to {@code to} on one tier. */
    @FunctionalInterface
    public interface Work {
        void run(int from, int to, boolean vectors);
    }

    public Tiers() {
        for (int i = 0; i < warmUps.length; i++) {
            warmUps[i] = new WarmUp();
        }
    }

    /**
     * Does the items from {@code from} up to {@code to} in order on this thread, cut only at multiples of {@code grain}
     * past {@code from}. {@code plainMemory} and the type say which variants the work uses. {@code workPerItem} is about
     * an item's multiplications.
     */
    public void run(
            Cpu cpu,
            ElementType<?> type,
            boolean plainMemory,
            int from,
            int to,
            int grain,
            double workPerItem,
            Work work) {
        if (VectorUnit.BITS == 0 && cpu.vectorUse() != VectorUse.NEVER && from < to) {
            long start = System.nanoTime();
            work.run(from, to, false);
            VectorUnit.missed(cpu.vectorUse() == VectorUse.ALWAYS ? Long.MAX_VALUE : System.nanoTime() - start);
            return;
        }
        VectorUse use = cpu.lanes(type) == 1 ? VectorUse.NEVER : cpu.vectorUse();
        WarmUp warmUp =
                warmUps[(type.isSinglePrecision() ? 4 : 0) + (type.isComplex() ? 2 : 0) + (plainMemory ? 1 : 0)];
        int next = from;
        while (next < to) {
            int end = to;
            if (use == VectorUse.AUTO && !warmUp.isDone()) {
                end = runTimed(warmUp, next, to, grain, Math.max(1, workPerItem), work);
            } else if (use == VectorUse.IN_TURN) {
                end = next + Math.min(to - next, grain);
                work.run(next, end, turns++ % 2 == 0);
            } else {
                work.run(next, end, use != VectorUse.NEVER);
            }
            next = end;
        }
    }

    /** Does a stretch of the items, as a trial if one is affordable, and returns its end. */
    private static int runTimed(WarmUp warmUp, int from, int to, int grain, double workPerItem, Work work) {
        double affordable = warmUp.affordableWork();
        boolean trial = affordable >= Math.min(grain, to - from) * workPerItem;
        double wanted =
                trial ? Math.min(affordable, warmUp.plainWorkIn(TRIAL_NANOS)) : warmUp.plainWorkIn(STRETCH_NANOS);
        double grains = Math.floor((Double.isNaN(wanted) ? FIRST_STRETCH_WORK : wanted) / workPerItem / grain);
        int items = (int) Math.min(to - from, Math.max(1, grains) * grain);
        long start = System.nanoTime();
        work.run(from, from + items, trial);
        long nanos = Math.max(1, System.nanoTime() - start);
        if (trial) {
            warmUp.ranVector(items * workPerItem, nanos);
        } else {
            warmUp.ranPlain(items * workPerItem, nanos);
        }
        return from + items;
    }
}
