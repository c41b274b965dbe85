package dev.ladder.contract.promise;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ladder.BatchStatus.Outcome;
import dev.ladder.contract.promise.Bench.Answer;
import dev.ladder.contract.support.Numbers;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The two things that a default call may do. */
final class Expect {
    private Expect() {}

    static void right(Answer answer, double[] x, double tolerance, Object what) {
        assertEquals(Outcome.OK, answer.outcome(), what::toString);
        double error = Numbers.relativeError(answer.x(), x);
        assertTrue(error <= tolerance, () -> "the error is " + error + ", over " + tolerance + ", for " + what);
    }

    static void singular(Answer answer, Object what) {
        assertEquals(Outcome.BREAKDOWN, answer.outcome(), what::toString);
        assertTrue(
                IntStream.range(0, answer.x().length / 2).allMatch(i -> Double.isNaN(answer.x()[2 * i])),
                () -> Arrays.toString(answer.x()) + " looks like an answer to " + what);
    }
}
