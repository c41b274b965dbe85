package dev.ladder.internal.cpu.arithmetic;

import static dev.ladder.internal.cpu.arithmetic.FloatConstants.BIT_2;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.BIT_4;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.BIT_8;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.EVENS;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.HIGH_TWICE;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.LANES;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.LANE_NUMBERS;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.LOW_TWICE;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.ODDS;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.ODD_LANES;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.ORDER;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.SPECIES;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.SWAP_1;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.SWAP_2;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.SWAP_4;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.SWAP_8;
import static dev.ladder.internal.cpu.arithmetic.FloatConstants.UPPER_HALF;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/** {@link Real} for a vector of floats. */
final class FloatLanes {
    private FloatLanes() {}

    static int lanes() {
        return LANES;
    }

    static boolean isVector() {
        return true;
    }

    static FloatVector of(double constant) {
        return FloatVector.broadcast(SPECIES, (float) constant);
    }

    static FloatVector laneNumbers() {
        return LANE_NUMBERS;
    }

    static FloatVector loadPlain(Memory memory, long index) {
        return FloatVector.fromArray(SPECIES, memory.floats, (int) index);
    }

    static FloatVector loadAnywhere(Memory memory, long index) {
        return memory.inArray
                ? FloatVector.fromArray(SPECIES, memory.floats, memory.start + (int) index)
                : FloatVector.fromMemorySegment(SPECIES, memory.view, index * Float.BYTES, ORDER);
    }

    static void storePlain(FloatVector a, Memory memory, long index) {
        a.intoArray(memory.floats, (int) index);
    }

    static void storeAnywhere(FloatVector a, Memory memory, long index) {
        if (memory.inArray) {
            a.intoArray(memory.floats, memory.start + (int) index);
        } else {
            a.intoMemorySegment(memory.view, index * Float.BYTES, ORDER);
        }
    }

    static FloatVector loadNative(MemorySegment segment, long index) {
        return FloatVector.fromMemorySegment(SPECIES, segment, index * Float.BYTES, ORDER);
    }

    static void storeNative(FloatVector a, MemorySegment segment, long index) {
        a.intoMemorySegment(segment, index * Float.BYTES, ORDER);
    }

    static FloatVector plus(FloatVector a, FloatVector b) {
        return a.add(b);
    }

    static FloatVector minus(FloatVector a, FloatVector b) {
        return a.sub(b);
    }

    static FloatVector times(FloatVector a, FloatVector b) {
        return a.mul(b);
    }

    static FloatVector dividedBy(FloatVector a, FloatVector b) {
        return a.div(b);
    }

    static FloatVector fma(FloatVector a, FloatVector b, FloatVector c) {
        return a.fma(b, c);
    }

    static FloatVector negate(FloatVector a) {
        return a.neg();
    }

    static FloatVector abs(FloatVector a) {
        return a.abs();
    }

    static FloatVector sqrt(FloatVector a) {
        return a.sqrt();
    }

    static FloatVector max(FloatVector a, FloatVector b) {
        return a.max(b);
    }

    static VectorMask<Float> lessThan(FloatVector a, FloatVector b) {
        return a.lt(b);
    }

    static VectorMask<Float> equalTo(FloatVector a, FloatVector b) {
        return a.eq(b);
    }

    static FloatVector blend(FloatVector a, FloatVector b, VectorMask<Float> mask) {
        return a.blend(b, mask);
    }

    static VectorMask<Float> lanesWithBit(int bit) {
        return bit == 1 ? ODD_LANES : bit == 2 ? BIT_2 : bit == 4 ? BIT_4 : BIT_8;
    }

    static FloatVector swapLanes(FloatVector a, int bit) {
        return a.rearrange(bit == 1 ? SWAP_1 : bit == 2 ? SWAP_2 : bit == 4 ? SWAP_4 : SWAP_8);
    }

    static double lane(FloatVector a, int lane) {
        return a.lane(lane);
    }

    static FloatVector evens(FloatVector a, FloatVector b) {
        return a.rearrange(EVENS).blend(b.rearrange(EVENS), UPPER_HALF);
    }

    static FloatVector odds(FloatVector a, FloatVector b) {
        return a.rearrange(ODDS).blend(b.rearrange(ODDS), UPPER_HALF);
    }

    static FloatVector zipLow(FloatVector a, FloatVector b) {
        return a.rearrange(LOW_TWICE).blend(b.rearrange(LOW_TWICE), ODD_LANES);
    }

    static FloatVector zipHigh(FloatVector a, FloatVector b) {
        return a.rearrange(HIGH_TWICE).blend(b.rearrange(HIGH_TWICE), ODD_LANES);
    }
}
