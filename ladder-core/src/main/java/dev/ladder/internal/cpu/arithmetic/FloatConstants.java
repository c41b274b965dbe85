package dev.ladder.internal.cpu.arithmetic;

import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** All that a vector variant on floats knows of the machine's width. The JIT compiler folds it. */
public final class FloatConstants {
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

    private FloatConstants() {}
}
