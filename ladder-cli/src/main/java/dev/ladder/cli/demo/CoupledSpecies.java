package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.cli.support.Figures;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** Implicit steps for species that react within cells and diffuse between them, built around a known solution. */
final class CoupledSpecies implements Demo {
    private static final int SPECIES = 8;
    private static final int CELLS = 4000;
    private static final int STEPS = 50;
    private static final int AREA = SPECIES * SPECIES;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Diagonals a = new Diagonals(blocks(CELLS - 1, -1), blocks(CELLS, 5), blocks(CELLS - 1, -1));
    private final double[] exact = random.doubles(SPECIES * CELLS).toArray();

    @Override
    public String title() {
        return "Blocks: " + STEPS + " steps of " + SPECIES + " coupled species in " + Figures.count(CELLS)
                + " cells, by block tridiagonal LU";
    }

    @Override
    public String measure() {
        return "distance from the known solution";
    }

    @Override
    public double byLadder(Context context, Stopwatch solver) {
        return run(
                solver,
                b -> BlockTridiagonal.of(
                                context, sideBySide(a.lower()), sideBySide(a.diagonal()), sideBySide(a.upper()))
                        .solve(b));
    }

    @Override
    public double byPlainLoop(Stopwatch solver) {
        return run(solver, b -> HandLoops.blockThomas(SPECIES, a, b));
    }

    /** Each step factors anew, as it must where the reactions are not linear. */
    private double run(Stopwatch solver, UnaryOperator<double[]> solve) {
        double[] b = new double[exact.length];
        addProduct(a.lower(), exact, 0, b, SPECIES);
        addProduct(a.diagonal(), exact, 0, b, 0);
        addProduct(a.upper(), exact, SPECIES, b, 0);
        double[] x = b;
        solver.start();
        for (int step = 0; step < STEPS; step++) {
            x = solve.apply(b);
        }
        solver.stop();
        return Demo.largestDifference(x, exact);
    }

    /** Returns column-major blocks: a multiple of the identity plus a weak random coupling. */
    private double[] blocks(int count, double identity) {
        double[] blocks = random.doubles((long) count * AREA, -0.1, 0.1).toArray();
        for (int column = 0; column < count * SPECIES; column++) {
            blocks[column * SPECIES + column % SPECIES] += identity;
        }
        return blocks;
    }

    private static Operand<Float64> sideBySide(double[] blocks) {
        return Buffer.wrap(blocks).as(Layout.matrix(SPECIES, blocks.length / SPECIES));
    }

    private static void addProduct(double[] blocks, double[] x, int xOffset, double[] sum, int sumOffset) {
        for (int k = 0; k < blocks.length; k++) {
            sum[sumOffset + k / AREA * SPECIES + k % SPECIES] += blocks[k] * x[xOffset + k / SPECIES];
        }
    }
}
