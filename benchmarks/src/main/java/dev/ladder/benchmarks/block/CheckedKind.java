package dev.ladder.benchmarks.block;

import dev.ladder.benchmarks.harness.Samples;
import dev.ladder.data.Buffer;
import dev.ladder.data.ElementType;
import dev.ladder.data.Float64;
import java.util.SplittableRandom;

/** Real matrices that are not strictly dominant, so that a default solve has to probe and check them. */
enum CheckedKind {
    /** The five-point Laplacian, with a line of the grid in each block. */
    POISSON("Poisson by lines", 1e4),

    /** The normal equations of x(k + 1) = F x(k) + noise, weakly observed. */
    SMOOTHER("definite", 1e4),

    /** The peers exchange rows only within a block, which costs them digits here. */
    RANDOM("random", 1e8);

    final String label;

    /** By how many eps a peer's solution may differ. */
    final double epsilons;

    CheckedKind(String label, double epsilons) {
        this.label = label;
        this.epsilons = epsilons;
    }

    BlockProblem<Float64> problem(int size, int blocks, int count) {
        SplittableRandom random = new SplittableRandom(size);
        double[] noise = random.doubles((long) size * size, -1, 1).toArray();
        return new BlockProblem<>(
                size,
                blocks,
                count,
                diagonal(-1, size, (blocks - 1) * count, noise, random),
                diagonal(0, size, blocks * count, noise, random),
                diagonal(1, size, (blocks - 1) * count, noise, random),
                Samples.of(ElementType.FLOAT64, size * blocks * count, _ -> random.nextDouble(-1, 1)));
    }

    /** Returns blocks of the diagonal that lies {@code offset} blocks right of the main one. */
    private Buffer<Float64> diagonal(int offset, int size, int blocks, double[] noise, SplittableRandom random) {
        return Samples.of(ElementType.FLOAT64, size * size * blocks, at -> {
            int i = at % size;
            int j = at / size % size;
            int distance = Math.abs(offset) + Math.abs(i - j);
            return switch (this) {
                case POISSON -> distance == 0 ? 4 : distance == 1 ? -1 : 0;
                case SMOOTHER -> smoother(offset, i, j, size, noise);
                case RANDOM -> random.nextDouble(-1, 1);
            };
        });
    }

    /** The blocks of a row are -F, 1.1 I + F^T F and -F^T. */
    private static double smoother(int offset, int i, int j, int size, double[] noise) {
        if (offset != 0) {
            return offset < 0 ? -transition(i, j, size, noise) : -transition(j, i, size, noise);
        }
        double entry = i == j ? 1.1 : 0;
        for (int p = 0; p < size; p++) {
            entry += transition(p, i, size, noise) * transition(p, j, size, noise);
        }
        return entry;
    }

    private static double transition(int i, int j, int size, double[] noise) {
        return (i == j ? 1 : 0) + noise[i + j * size] / Math.sqrt(size);
    }
}
