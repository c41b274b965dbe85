package dev.ladder.internal.cpu.arithmetic;

import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.BIT_2;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.BIT_4;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.BIT_8;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.EVENS;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.HIGH_TWICE;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.LANES;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.LANE_NUMBERS;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.LOW_TWICE;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.ODDS;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.ODD_LANES;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.ORDER;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.SPECIES;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.SWAP_1;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.SWAP_2;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.SWAP_4;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.SWAP_8;
import static dev.ladder.internal.cpu.arithmetic.DoubleConstants.UPPER_HALF;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;

/** {@link Real} for a vector of doubles. */
final class DoubleLanes {
    private DoubleLanes() {}

    static int lanes() {
        return LANES;
    }

    static boolean isVector() {
        return true;
    }

    static DoubleVector of(double constant) {
        return DoubleVector.broadcast(SPECIES, constant);
    }

    static DoubleVector laneNumbers() {
        return LANE_NUMBERS;
    }

    static DoubleVector loadPlain(Memory memory, long index) {
        return DoubleVector.fromArray(SPECIES, memory.doubles, (int) index);
    }

    static DoubleVector loadAnywhere(Memory memory, long index) {
        return memory.inArray
                ? DoubleVector.fromArray(SPECIES, memory.doubles, memory.start + (int) index)
                : DoubleVector.fromMemorySegment(SPECIES, memory.view, index * Double.BYTES, ORDER);
    }

    static void storePlain(DoubleVector a, Memory memory, long index) {
        a.intoArray(memory.doubles, (int) index);
    }

    static void storeAnywhere(DoubleVector a, Memory memory, long index) {
        if (memory.inArray) {
            a.intoArray(memory.doubles, memory.start + (int) index);
        } else {
            a.intoMemorySegment(memory.view, index * Double.BYTES, ORDER);
        }
    }

    static DoubleVector loadNative(MemorySegment segment, long index) {
        return DoubleVector.fromMemorySegment(SPECIES, segment, index * Double.BYTES, ORDER);
    }

    static void storeNative(DoubleVector a, MemorySegment segment, long index) {
        a.intoMemorySegment(segment, index * Double.BYTES, ORDER);
    }

    static DoubleVector plus(DoubleVector a, DoubleVector b) {
        return a.add(b);
    }

    static DoubleVector minus(DoubleVector a, DoubleVector b) {
        return a.sub(b);
    }

    static DoubleVector times(DoubleVector a, DoubleVector b) {
        return a.mul(b);
    }

    static DoubleVector dividedBy(DoubleVector a, DoubleVector b) {
        return a.div(b);
    }

    static DoubleVector fma(DoubleVector a, DoubleVector b, DoubleVector c) {
        return a.fma(b, c);
    }

    static DoubleVector negate(DoubleVector a) {
        return a.neg();
    }

    static DoubleVector abs(DoubleVector a) {
        return a.abs();
    }

    static DoubleVector sqrt(DoubleVector a) {
        return a.sqrt();
    }

    static DoubleVector max(DoubleVector a, DoubleVector b) {
        return a.max(b);
    }

    static VectorMask<Double> lessThan(DoubleVector a, DoubleVector b) {
        return a.lt(b);
    }

    static VectorMask<Double> equalTo(DoubleVector a, DoubleVector b) {
        return a.eq(b);
    }

    static DoubleVector blend(DoubleVector a, DoubleVector b, VectorMask<Double> mask) {
        return a.blend(b, mask);
    }

    static VectorMask<Double> lanesWithBit(int bit) {
        return bit == 1 ? ODD_LANES : bit == 2 ? BIT_2 : bit == 4 ? BIT_4 : BIT_8;
    }

    static DoubleVector swapLanes(DoubleVector a, int bit) {
        return a.rearrange(bit == 1 ? SWAP_1 : bit == 2 ? SWAP_2 : bit == 4 ? SWAP_4 : SWAP_8);
    }

    static double lane(DoubleVector a, int lane) {
        return a.lane(lane);
    }

    static DoubleVector evens(DoubleVector a, DoubleVector b) {
        return a.rearrange(EVENS).blend(b.rearrange(EVENS), UPPER_HALF);
    }

    static DoubleVector odds(DoubleVector a, DoubleVector b) {
        return a.rearrange(ODDS).blend(b.rearrange(ODDS), UPPER_HALF);
    }

    static DoubleVector zipLow(DoubleVector a, DoubleVector b) {
        return a.rearrange(LOW_TWICE).blend(b.rearrange(LOW_TWICE), ODD_LANES);
    }

    static DoubleVector zipHigh(DoubleVector a, DoubleVector b) {
        return a.rearrange(HIGH_TWICE).blend(b.rearrange(HIGH_TWICE), ODD_LANES);
    }
}
