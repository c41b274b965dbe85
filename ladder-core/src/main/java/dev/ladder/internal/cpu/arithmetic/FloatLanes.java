package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** {@link Real} for a vector of floats. The constants are public because kernels in other packages read them. */
public final class FloatLanes {
    public static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    public static final int LANES = SPECIES.length();
    public static final FloatVector LANE_NUMBERS = FloatVector.zero(SPECIES).addIndex(1);
    public static final ByteOrder ORDER = ByteOrder.nativeOrder();
    public static final VectorMask<Float> UPPER_HALF =
            SPECIES.indexInRange(0, LANES / 2).not();
    public static final VectorMask<Float> ODD_LANES = VectorMask.fromLong(SPECIES, 0xAAAA_AAAA_AAAA_AAAAL);
    public static final VectorShuffle<Float> EVENS = SPECIES.shuffleFromOp(lane -> 2 * lane % LANES);
    public static final VectorShuffle<Float> ODDS = SPECIES.shuffleFromOp(lane -> (2 * lane + 1) % LANES);
    public static final VectorShuffle<Float> LOW_TWICE = SPECIES.shuffleFromOp(lane -> lane / 2);
    public static final VectorShuffle<Float> HIGH_TWICE = SPECIES.shuffleFromOp(lane -> (LANES + lane) / 2);
    public static final VectorMask<Float> BIT_2 = VectorMask.fromLong(SPECIES, 0xCCCC_CCCC_CCCC_CCCCL);
    public static final VectorMask<Float> BIT_4 = VectorMask.fromLong(SPECIES, 0xF0F0_F0F0_F0F0_F0F0L);
    public static final VectorMask<Float> BIT_8 = VectorMask.fromLong(SPECIES, 0xFF00_FF00_FF00_FF00L);
    public static final VectorShuffle<Float> SWAP_1 = SPECIES.shuffleFromOp(lane -> (lane ^ 1) % LANES);
    public static final VectorShuffle<Float> SWAP_2 = SPECIES.shuffleFromOp(lane -> (lane ^ 2) % LANES);
    public static final VectorShuffle<Float> SWAP_4 = SPECIES.shuffleFromOp(lane -> (lane ^ 4) % LANES);
    public static final VectorShuffle<Float> SWAP_8 = SPECIES.shuffleFromOp(lane -> (lane ^ 8) % LANES);

    private FloatLanes() {}

    static int lanes() {
        return LANES;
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
                : FloatVector.fromMemorySegment(SPECIES, memory.segment, index * Float.BYTES, ORDER);
    }

    static void storePlain(FloatVector a, Memory memory, long index) {
        a.intoArray(memory.floats, (int) index);
    }

    static void storeAnywhere(FloatVector a, Memory memory, long index) {
        if (memory.inArray) {
            a.intoArray(memory.floats, memory.start + (int) index);
        } else {
            a.intoMemorySegment(memory.segment, index * Float.BYTES, ORDER);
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
