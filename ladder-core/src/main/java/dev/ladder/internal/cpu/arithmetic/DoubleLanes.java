package dev.ladder.internal.cpu.arithmetic;

import dev.ladder.internal.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** {@link Real} for a vector of doubles. The constants are public because kernels in other packages read them. */
public final class DoubleLanes {
    public static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    public static final int LANES = SPECIES.length();
    public static final DoubleVector LANE_NUMBERS = DoubleVector.zero(SPECIES).addIndex(1);
    public static final ByteOrder ORDER = ByteOrder.nativeOrder();
    public static final VectorMask<Double> UPPER_HALF =
            SPECIES.indexInRange(0, LANES / 2).not();
    public static final VectorMask<Double> ODD_LANES = VectorMask.fromLong(SPECIES, 0xAAAA_AAAA_AAAA_AAAAL);
    public static final VectorShuffle<Double> EVENS = SPECIES.shuffleFromOp(lane -> 2 * lane % LANES);
    public static final VectorShuffle<Double> ODDS = SPECIES.shuffleFromOp(lane -> (2 * lane + 1) % LANES);
    public static final VectorShuffle<Double> LOW_TWICE = SPECIES.shuffleFromOp(lane -> lane / 2);
    public static final VectorShuffle<Double> HIGH_TWICE = SPECIES.shuffleFromOp(lane -> (LANES + lane) / 2);
    public static final VectorMask<Double> BIT_2 = VectorMask.fromLong(SPECIES, 0xCCCC_CCCC_CCCC_CCCCL);
    public static final VectorMask<Double> BIT_4 = VectorMask.fromLong(SPECIES, 0xF0F0_F0F0_F0F0_F0F0L);
    public static final VectorMask<Double> BIT_8 = VectorMask.fromLong(SPECIES, 0xFF00_FF00_FF00_FF00L);
    public static final VectorShuffle<Double> SWAP_1 = SPECIES.shuffleFromOp(lane -> (lane ^ 1) % LANES);
    public static final VectorShuffle<Double> SWAP_2 = SPECIES.shuffleFromOp(lane -> (lane ^ 2) % LANES);
    public static final VectorShuffle<Double> SWAP_4 = SPECIES.shuffleFromOp(lane -> (lane ^ 4) % LANES);
    public static final VectorShuffle<Double> SWAP_8 = SPECIES.shuffleFromOp(lane -> (lane ^ 8) % LANES);

    private DoubleLanes() {}

    static int lanes() {
        return LANES;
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
                : DoubleVector.fromMemorySegment(SPECIES, memory.segment, index * Double.BYTES, ORDER);
    }

    static void storePlain(DoubleVector a, Memory memory, long index) {
        a.intoArray(memory.doubles, (int) index);
    }

    static void storeAnywhere(DoubleVector a, Memory memory, long index) {
        if (memory.inArray) {
            a.intoArray(memory.doubles, memory.start + (int) index);
        } else {
            a.intoMemorySegment(memory.segment, index * Double.BYTES, ORDER);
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
