package dev.ladder.internal.backend;

import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.memory.Region;

/** The checks that public methods make before any kernel runs. They allocate nothing when they pass. */
public final class Arguments {
    private Arguments() {}

    /** Requires an open buffer that the back end and this thread can reach. */
    public static void readable(Backend backend, String name, Buffer<?> buffer) {
        Region region = Region.of(name, buffer);
        region.requireOpen(name);
        if (region.isNested()) {
            throw new IllegalArgumentException(
                    name + " lies in nested arrays, which this call does not take; flatten them with Context.copyOf");
        }
        if (!backend.canUse(region)) {
            throw new IllegalArgumentException(
                    name + " is a " + buffer + ", which this context (" + backend + ") cannot use; see Context.copyOf");
        }
        if (region instanceof Memory memory && !memory.isAccessible()) {
            throw new IllegalArgumentException(name + " is confined to another thread");
        }
    }

    public static void writable(Backend backend, String name, Buffer<?> buffer) {
        readable(backend, name, buffer);
        if (!Region.of(name, buffer).isWritable()) {
            throw new IllegalArgumentException(name + " is read-only");
        }
    }

    public static void readable(Backend backend, String name, Operand<?> operand) {
        for (int i = 0; i < operand.buffers().size(); i++) {
            readable(backend, name, operand.buffer(i));
        }
    }

    /** Also requires that no two entries coincide. */
    public static void writable(Backend backend, String name, Operand<?> operand) {
        for (int i = 0; i < operand.buffers().size(); i++) {
            writable(backend, name, operand.buffer(i));
        }
        distinct(name, operand);
    }

    /** Requires that no two entries of a written operand coincide. */
    public static void distinct(String name, Operand<?> operand) {
        if (operand.overlapsItself()) {
            throw new IllegalArgumentException(name + " is written, but two of its entries coincide: " + operand);
        }
    }

    public static void disjoint(String name, Operand<?> written, String otherName, Operand<?> other) {
        if (written.overlaps(other)) {
            throw overlap(name, otherName);
        }
    }

    public static void disjoint(String name, Buffer<?> written, String otherName, Buffer<?> other) {
        if (Region.of(name, written).intersects(Region.of(otherName, other))) {
            throw overlap(name, otherName);
        }
    }

    private static IllegalArgumentException overlap(String name, String otherName) {
        return new IllegalArgumentException(name + " is written, but overlaps " + otherName);
    }

    public static void type(String name, ElementType<?> actual, ElementType<?> expected) {
        if (!actual.equals(expected)) {
            throw new IllegalArgumentException(name + " holds " + actual + ", but must hold " + expected);
        }
    }

    public static void shape(String name, Operand<?> operand, int rows, int columns, int count) {
        if (operand.layout().rows() != rows || operand.layout().columns() != columns || operand.count() != count) {
            throw new IllegalArgumentException(name + " has " + operand.count() + " members of "
                    + operand.layout().rows() + " x " + operand.layout().columns() + ", but must have " + count
                    + " of " + rows + " x " + columns);
        }
    }

    /** Returns a bare buffer as one vector for each member of a layout. */
    public static <T> Operand<T> asVectors(String name, Buffer<T> buffer, Layout layout) {
        long needed = layout.requiredLength();
        // Where the layout has no padding, a longer buffer may be meant as several columns, and would be half solved.
        boolean gapless = needed == (long) layout.rows() * layout.count();
        if (gapless ? buffer.length() != needed : buffer.length() < needed) {
            throw new IllegalArgumentException(name + " has " + buffer.length() + " elements, but must have "
                    + (gapless ? "" : "at least ") + needed + " for " + layout);
        }
        return buffer.as(layout);
    }

    public static void length(String name, Buffer<?> buffer, long length) {
        if (buffer.length() != length) {
            throw new IllegalArgumentException(name + " has " + buffer.length() + " elements, but must have " + length);
        }
    }

    /** Requires that an array of {@code parts} holds exactly so many elements of a type. */
    public static void array(String name, ElementType<?> parts, int length, ElementType<?> type, int elements) {
        type(name, parts, type.realType());
        if (length != (long) elements * type.parts()) {
            throw new IllegalArgumentException(name + " has length " + length + ", but must have "
                    + (long) elements * type.parts() + " to hold " + elements + " elements of " + type);
        }
    }

    public static void atLeast(String name, long value, long least) {
        if (value < least) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be at least " + least);
        }
    }

    /** Requires each index to be at least 0 and below the bound. */
    public static void indices(String name, int[] indices, int bound) {
        for (int k = 0; k < indices.length; k++) {
            if (indices[k] < 0 || indices[k] >= bound) {
                throw new IllegalArgumentException(
                        name + "[" + k + "] is " + indices[k] + ", but must be at least 0 and below " + bound);
            }
        }
    }
}
