package dev.ladder.rocm;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array argument as it was passed, unchecked: one buffer with a batch stride, or one buffer for each member. */
record Array<T>(
        String name,
        @Nullable Buffer<T> buffer,
        long stride,
        @Nullable List<Buffer<T>> members) {
    static <T> Array<T> of(String name, @Nullable Buffer<T> buffer) {
        return of(name, buffer, 0);
    }

    static <T> Array<T> of(String name, @Nullable Buffer<T> buffer, long stride) {
        return new Array<>(name, buffer, stride, null);
    }

    static <T> Array<T> ofEach(String name, @Nullable List<Buffer<T>> members) {
        return new Array<>(name, null, 0, members);
    }

    /** Returns the type of the first buffer, if there is one. */
    @Nullable
    ElementType<T> type() {
        Buffer<T> first = members == null || members.isEmpty() ? buffer : members.getFirst();
        return first == null ? null : first.type();
    }

    void requireIf(boolean needed, int count) {
        if (needed) {
            requirePresent(count);
        }
    }

    /** Refuses a null array, and a null among the first {@code count} members of a list. */
    void requirePresent(int count) {
        if (members == null) {
            Refusal.unlessPresent(name, buffer);
            return;
        }
        int member = 0;
        for (Buffer<T> each : members.subList(0, Math.clamp(count, 0, members.size()))) {
            if (each == null) {
                throw new Refusal(Status.INVALID_POINTER, name + "[" + member + "] is null");
            }
            member++;
        }
    }
}
