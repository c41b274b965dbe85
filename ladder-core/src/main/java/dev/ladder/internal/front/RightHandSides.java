package dev.ladder.internal.front;

import dev.ladder.BatchStatus;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Int32;
import dev.ladder.data.Operand;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.memory.Region;
import java.util.function.Consumer;

/** Checks the right-hand sides of a banded or block solve, and brings them to the back end. */
public final class RightHandSides {
    private RightHandSides() {}

    /**
     * Checks x and the status against {@code count} matrices of an order, and returns the status's codes. One matrix
     * serves any number of members.
     */
    public static <T> Buffer<Int32> check(
            Backend backend, ElementType<T> type, int order, int count, Operand<T> x, BatchStatus status) {
        Arguments.type("x", x.type(), type);
        Arguments.shape("x", x, order, x.layout().columns(), count == 1 ? x.count() : count);
        Copies.requireWritable(backend, "x", x);
        Buffer<Int32> codes = Statuses.codes(backend, status, count);
        Statuses.requireApart(codes, "x", x);
        return codes;
    }

    /** Solves in a host buffer, through a copy if the back end cannot reach it. Sound members come back regardless. */
    public static <T> void solveFromHost(Backend backend, Buffer<T> x, Consumer<Buffer<T>> solveInPlace) {
        if (backend.canUse(Region.of("x", x))) {
            solveInPlace.accept(x);
            return;
        }
        try (Buffer<T> copy = backend.copyOf(x)) {
            try {
                solveInPlace.accept(copy);
            } finally {
                x.copyFrom(copy);
            }
        }
    }
}
