package dev.ladder.internal.cpu.arithmetic;

import jdk.incubator.vector.VectorMask;

/** {@link Mask} for vectors. */
final class TruthLanes {
    private TruthLanes() {}

    static <E> VectorMask<E> and(VectorMask<E> a, VectorMask<E> b) {
        return a.and(b);
    }

    static <E> VectorMask<E> or(VectorMask<E> a, VectorMask<E> b) {
        return a.or(b);
    }

    static <E> VectorMask<E> not(VectorMask<E> a) {
        return a.not();
    }

    static boolean any(VectorMask<?> a) {
        return a.anyTrue();
    }

    static boolean all(VectorMask<?> a) {
        return a.allTrue();
    }

    static long bits(VectorMask<?> a) {
        return a.toLong();
    }
}
