package dev.ladder.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExamplesTest {
    @Test
    void theOptionPriceIsMargrabes() {
        // With both assets at 1, the price is 2 N(s / 2) - 1 = erf(z), for z = s / sqrt(8) and the spread's volatility
        // s.
        double z = Math.sqrt((0.3 * 0.3 + 0.2 * 0.2 - 2 * 0.4 * 0.3 * 0.2) / 8);
        double closedForm = 2 / Math.sqrt(Math.PI) * (z - Math.pow(z, 3) / 3 + Math.pow(z, 5) / 10);
        assertThat(new ExchangeOption(0.3, 0.2, 0.4, 1).price()).isCloseTo(closedForm, within(1e-4));
    }

    @Test
    void theCapacitorDischargesAsTheDiodeEquationSays() {
        // C v' = -I (exp(v / w) - 1), with w the string's thermal voltage, is linear in exp(-v / w).
        double w = 8 * 0.025;
        double decay = 1e-12 * 0.01 / (1e-6 * w);
        double closedForm = -w * Math.log(Math.exp(-4 / w - decay) - Math.expm1(-decay));
        assertThat(new DiodeTransient(8, 1e-6, 1e-12, 0.025).voltageAfter(4, 0.01, 4000))
                .isCloseTo(closedForm, within(3e-4))
                .isLessThan(3.4);
    }

    @Test
    void anOutageSendsAllPowerTheOtherWayRoundARing() {
        // A ring of 10 buses, and power entering at bus 10, on a spur from bus 3.
        int[] from =
                IntStream.rangeClosed(0, 10).map(line -> line < 10 ? line : 3).toArray();
        int[] to = IntStream.rangeClosed(0, 10)
                .map(line -> line < 10 ? (line + 1) % 10 : 10)
                .toArray();
        double[] injections = new double[11];
        injections[10] = 1;
        List<Optional<double[]>> angles = new OutageSweep(11, from, to).angles(injections);
        for (int lost = 0; lost < 10; lost++) {
            assertThat(angles.get(lost).orElseThrow()[10]).isCloseTo(lost < 3 ? 8 : 4, within(1e-13));
        }
        assertThat(angles.get(10)).isEmpty();
    }

    @Test
    void aScreeningAgreesWithWholeSolutions() {
        ContingencyScreening grid = ContingencyScreening.generated(6, 8);
        int[] lines = IntStream.range(0, grid.from().length).toArray();
        double[] injections = new Random(4).doubles(grid.buses(), -1, 1).toArray();
        double[] unit = new double[grid.buses()];
        unit[29] = 1;
        List<Optional<double[][]>> flows = grid.screen(lines, lines, injections, new int[] {29});
        assertThat(flows).anyMatch(Optional::isEmpty).anyMatch(Optional::isPresent);
        double[] reactances = Arrays.stream(grid.susceptances()).map(b -> 1 / b).toArray();
        OutageSweep sweep = new OutageSweep(grid.buses(), grid.from(), grid.to(), reactances);
        for (int side = 0; side < 2; side++) {
            List<Optional<double[]>> all = sweep.angles(side == 0 ? injections : unit);
            for (int lost : lines) {
                assertThat(flows.get(lost).isPresent()).isEqualTo(all.get(lost).isPresent());
                for (int line = 0; line < lines.length && all.get(lost).isPresent(); line++) {
                    double[] angles = all.get(lost).orElseThrow();
                    double drop = line == lost ? 0 : angles[grid.from()[line]] - angles[grid.to()[line]];
                    assertThat(flows.get(lost).orElseThrow()[side][line])
                            .isCloseTo(drop / reactances[line], within(1e-11));
                }
            }
        }
    }

    @Test
    void anIslandIsFoundWhateverItsReactances() {
        // Two triangles, joined by line 3.
        int[] from = {0, 1, 2, 2, 3, 4, 5};
        int[] to = {1, 2, 0, 3, 4, 5, 3};
        double[] reactances = {0.031, 0.17, 0.0043, 0.29, 0.00071, 0.053, 0.11};
        List<Optional<double[]>> angles =
                new OutageSweep(6, from, to, reactances).angles(new double[] {0, 0, 0, 1, 0, 0});
        assertThat(angles).map(Optional::isEmpty).containsExactly(false, false, false, true, false, false, false);
        assertThat(angles.getFirst().orElseThrow()[3]).isCloseTo(0.0043 + 0.29, within(1e-13));
    }

    @Test
    void aStiffSmootherFitsTheLeastSquaresLine() {
        // The line through these points is 0.02 + 1.01 t.
        double[] states = new TrackSmoother(1e7).smooth(new double[] {0.1, 0.8, 2.3, 2.9, 4.1});
        for (int t = 0; t < 5; t++) {
            assertThat(states[2 * t]).isCloseTo(0.02 + 1.01 * t, within(1e-6));
            assertThat(states[2 * t + 1]).isCloseTo(1.01, within(1e-6));
        }
        double[] covariances = new TrackSmoother(1e7).covariances(5);
        for (int t = 0; t < 5; t++) {
            assertThat(Arrays.copyOfRange(covariances, 4 * t, 4 * t + 4))
                    .containsExactly(
                            new double[] {0.2 + (t - 2) * (t - 2) / 10.0, (t - 2) / 10.0, (t - 2) / 10.0, 0.1},
                            within(1e-5));
        }
    }
}
