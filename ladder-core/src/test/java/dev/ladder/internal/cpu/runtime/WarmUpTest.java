package dev.ladder.internal.cpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

/** Runs jobs on a simulated clock. A call is a million units of work, which take the plain kernel a millisecond. */
class WarmUpTest {
    private static final double CALL = 1e6;

    private final WarmUp warmUp = new WarmUp();
    private double vectorWork;

    /** Returns the job's time over the plain kernel's. The argument gives a vector unit's time from the units so far. */
    private double job(int calls, DoubleUnaryOperator vectorNanos) {
        double nanos = 0;
        for (int call = 0; call < calls; call++) {
            double trial = warmUp.isDone() ? CALL : Math.floor(Math.min(CALL, warmUp.affordableWork()) / 1e4) * 1e4;
            if (trial > 0) {
                long taken = (long) (trial * vectorNanos.applyAsDouble(vectorWork) + (vectorWork == 0 ? 2.5e8 : 0));
                warmUp.ranVector(trial, taken);
                vectorWork += trial;
                nanos += taken;
            }
            if (trial < CALL) {
                warmUp.ranPlain(CALL - trial, (long) (CALL - trial));
                nanos += CALL - trial;
            }
        }
        return nanos / (calls * CALL);
    }

    @Test
    void aShortJobNeverTriesVectors() {
        assertThat(job(1200, _ -> 40)).isEqualTo(1);
    }

    @Test
    void aLongJobChangesTierAndLosesLittleOnTheWay() {
        DoubleUnaryOperator compiledLate = done -> done < 1e7 ? 40 : 0.25;
        assertThat(job(2250, compiledLate)).isBetween(1.0, 1.21);
        job(2000, compiledLate);
        assertThat(warmUp.isDone()).isTrue();
    }

    @Test
    void vectorsThatStaySlowAreTriedLessAndLess() {
        assertThat(job(1_000_000, _ -> 40)).isLessThan(1.03);
        assertThat(warmUp.isDone()).isFalse();
    }
}
