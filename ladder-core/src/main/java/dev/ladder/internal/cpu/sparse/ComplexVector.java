package dev.ladder.internal.cpu.sparse;

import dev.ladder.data.ElementType;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import java.util.stream.IntStream;

/** A vector of any scalar type, read and written as complex doubles. Not for inner loops. */
public record ComplexVector(ElementType<?> type, int length, Memory memory) {
    public static ComplexVector zeros(ElementType<?> type, int length) {
        return new ComplexVector(type, length, Scratch.newMemory(type, length));
    }

    public double re(int index) {
        return Reals.get(memory, index * type.parts());
    }

    public double im(int index) {
        return type.isComplex() ? Reals.get(memory, 2 * index + 1) : 0;
    }

    public double abs(int index) {
        return type.isComplex() ? Math.hypot(re(index), im(index)) : Math.abs(re(index));
    }

    /** A real type drops {@code im}. */
    public void set(int index, double re, double im) {
        Reals.set(memory, index * type.parts(), re);
        if (type.isComplex()) {
            Reals.set(memory, 2 * index + 1, im);
        }
    }

    /** Returns the exponent of the largest modulus, or one below that of any product if all are zero. */
    public int largestExponent() {
        double largest = largestAbs();
        return largest == 0 ? 4 * Double.MIN_EXPONENT : Math.getExponent(largest);
    }

    /** Multiplies by 2^exponent. */
    public void scale(int exponent) {
        for (int index = 0; index < length; index++) {
            set(index, Math.scalb(re(index), exponent), Math.scalb(im(index), exponent));
        }
    }

    /** Returns the largest modulus, or NaN if there is one. */
    public double largestAbs() {
        return IntStream.range(0, length).mapToDouble(this::abs).max().orElse(0);
    }
}
