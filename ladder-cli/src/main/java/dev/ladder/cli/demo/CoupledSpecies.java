package dev.ladder.cli.demo;

import dev.ladder.Context;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.cli.support.Figures;
import dev.ladder.data.Buffer;
import dev.ladder.data.Float64;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import java.util.SplittableRandom;

/** An implicit step for species that react within cells and diffuse between them, built around a known solution. */
final class CoupledSpecies implements Demo {
    private static final int SPECIES = 8;
    private static final int CELLS = 4000;
    private static final int AREA = SPECIES * SPECIES;

    private final SplittableRandom random = new SplittableRandom(1);

    @Override
    public String title() {
        return "Blocks: " + SPECIES + " coupled species in " + Figures.count(CELLS) + " cells, by block tridiagonal LU";
    }

    @Override
    public Result run(Context context) {
        double[] lower = blocks(CELLS - 1, -1);
        double[] diagonal = blocks(CELLS, 5);
        double[] upper = blocks(CELLS - 1, -1);
        double[] exact = random.doubles(SPECIES * CELLS).toArray();
        double[] b = new double[exact.length];
        addProduct(lower, exact, 0, b, SPECIES);
        addProduct(diagonal, exact, 0, b, 0);
        addProduct(upper, exact, SPECIES, b, 0);
        BlockTridiagonal<Float64> matrix = BlockTridiagonal.of(context, strip(lower), strip(diagonal), strip(upper));
        double[] x = new double[b.length];
        String times = Demo.time(() -> {
            System.arraycopy(b, 0, x, 0, b.length);
            matrix.solveInPlace(x);
        });
        return new Result(times, "distance from the known solution", Demo.largestDifference(x, exact));
    }

    /** Returns column-major blocks: a multiple of the identity plus a weak random coupling. */
    private double[] blocks(int count, double identity) {
        double[] blocks = random.doubles((long) count * AREA, -0.1, 0.1).toArray();
        for (int column = 0; column < count * SPECIES; column++) {
            blocks[column * SPECIES + column % SPECIES] += identity;
        }
        return blocks;
    }

    private static Operand<Float64> strip(double[] blocks) {
        return Buffer.wrap(blocks).as(Layout.matrix(SPECIES, blocks.length / SPECIES));
    }

    private static void addProduct(double[] blocks, double[] x, int xOffset, double[] sum, int sumOffset) {
        for (int k = 0; k < blocks.length; k++) {
            sum[sumOffset + k / AREA * SPECIES + k % SPECIES] += blocks[k] * x[xOffset + k / SPECIES];
        }
    }
}
