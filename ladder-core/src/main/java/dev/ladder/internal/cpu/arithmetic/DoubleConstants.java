package dev.ladder.internal.cpu.arithmetic;

import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** All that a vector variant on doubles knows of the machine's width. The JIT compiler folds it. */
public final class DoubleConstants {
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

    private DoubleConstants() {}
}
