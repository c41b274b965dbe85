package dev.ladder.internal.cpu.sparse.given;

import dev.ladder.data.ElementType;
import dev.ladder.internal.backend.Codes;
import dev.ladder.internal.backend.sparse.CsrAudit;
import dev.ladder.internal.cpu.runtime.Scratch;
import dev.ladder.internal.memory.Memory;
import dev.ladder.internal.symbolic.fill.FactorPattern;
import java.util.Arrays;

/** Applies the tests of {@link CsrAudit} to one refactorization at a time. */
final class Auditor {
    /** A first step that stays this far below the line of singularity spares the others. */
    private static final double HARMLESS = 0x1p-12;

    private final ElementType<?> type;
    private final FactorPattern pattern;
    private final int[] mirrors;
    /** The magnitude of each entry of G, and after elimination of the factors. */
    private final double[] sizes;

    private final double[] rowSizes;
    private final double[] diagonalSizes;
    private final Memory diagonal;
    private final Memory probe;
    /** |z| / max |z|, and then |L| |U| times that. */
    private final double[] bounds;
    /** |U| |z| / max |z|. */
    private final double[] upperSums;

    Auditor(ElementType<?> type, FactorPattern pattern) {
        this.type = type;
        this.pattern = pattern;
        this.mirrors = CsrAudit.mirrors(pattern);
        this.sizes = new double[pattern.entries()];
        this.rowSizes = new double[pattern.order];
        this.diagonalSizes = new double[pattern.order];
        this.diagonal = Scratch.newMemory(type, pattern.order);
        this.probe = Scratch.newMemory(type, pattern.order);
        this.bounds = new double[pattern.order];
        this.upperSums = new double[pattern.order];
    }

    /** Notes what the tests need of G, before elimination overwrites it. */
    void measure(CsrKernel kernel, Memory placed) {
        kernel.magnitudes(placed, sizes);
        kernel.copyDiagonal(pattern, placed, diagonal);
        kernel.magnitudes(diagonal, diagonalSizes);
        for (int i = 0; i < pattern.order; i++) {
            double sum = 0;
            for (int p = pattern.pointers[i]; p < pattern.pointers[i + 1]; p++) {
                sum += sizes[p];
            }
            rowSizes[i] = sum;
        }
    }

    /** Returns the factors' code, with pivots in their own order. */
    int judge(CsrKernel kernel, Memory factors) {
        kernel.magnitudes(factors, sizes);
        Arrays.fill(bounds, 1);
        multiplyBounds();
        int code = firstFault();
        for (int k = 0; k < CsrAudit.PROBES && code == Codes.OK; k++) {
            if (k > 0) {
                Arrays.fill(bounds, 1);
                multiplyBounds();
            }
            double first = bounds[step(kernel, factors, k, 0)];
            if (first * type.epsilon() < HARMLESS) {
                break;
            }
            for (int i = 0; i < pattern.order; i++) {
                bounds[i] /= first;
            }
            multiplyBounds();
            int column = step(kernel, factors, k, 1);
            if (Double.isFinite(bounds[column]) && bounds[column] * type.epsilon() >= CsrAudit.SINGULAR) {
                code = Codes.breakdownAt(column);
            }
        }
        return code;
    }

    private int firstFault() {
        double limit = CsrAudit.growthLimit(type);
        double leastNormal = CsrAudit.leastNormal(type);
        boolean grown = false;
        boolean tame = true;
        for (int i = 0; i < pattern.order; i++) {
            boolean finite = true;
            for (int p = pattern.pointers[i], end = pattern.rowEnd(i); p < end; p++) {
                finite &= sizes[p] <= Double.MAX_VALUE;
            }
            if (!finite) {
                return Codes.NOT_FINITE;
            }
            double most = limit * rowSizes[i];
            double products = 0;
            boolean underflowed = false;
            for (int p = pattern.pointers[i]; p < pattern.lowerEnds[i]; p++) {
                int k = pattern.columns[p];
                products += mirrors[p] == FactorPattern.ABSENT ? 0 : sizes[p] * sizes[mirrors[p]];
                grown |= sizes[p] * upperSums[k] > most;
                underflowed |= sizes[p] < leastNormal && leastNormal * pivotSize(k) > most && most > 0;
            }
            grown |= underflowed;
            tame &= products <= CsrAudit.TAME * diagonalSizes[i] && !underflowed;
            if (grown && !tame && !pattern.cholesky) {
                return Codes.INACCURATE;
            }
            double remainder = pattern.cholesky ? pivotSize(i) * pivotSize(i) : pivotSize(i);
            if (remainder <= CsrAudit.NOISE * type.epsilon() * products) {
                return Codes.breakdownAt(i);
            }
        }
        return Codes.OK;
    }

    private double pivotSize(int row) {
        return pattern.diagonal[row] == FactorPattern.ABSENT ? 0 : sizes[pattern.diagonal[row]];
    }

    private void multiplyBounds() {
        for (int i = 0; i < pattern.order; i++) {
            double sum = pivotSize(i) * bounds[i];
            for (int q = pattern.upperStarts[i]; q < pattern.upperStarts[i + 1]; q++) {
                sum += sizes[pattern.upperPositions[q]] * bounds[pattern.upperColumns[q]];
            }
            upperSums[i] = sum;
            sum *= pattern.cholesky ? pivotSize(i) : 1;
            for (int p = pattern.pointers[i]; p < pattern.lowerEnds[i]; p++) {
                sum += sizes[p] * upperSums[pattern.columns[p]];
            }
            bounds[i] = sum;
        }
    }

    /** Solves for the weighted bounds, leaves |z| in their place, and returns the index of the largest or of a NaN. */
    private int step(CsrKernel kernel, Memory factors, int number, int step) {
        boolean aligned = number == 0 && step == 1;
        for (int i = 0; i < pattern.order && !aligned; i++) {
            bounds[i] *= CsrAudit.weight(i, number, step);
        }
        kernel.loadProbe(bounds, aligned, diagonal, probe);
        kernel.substitute(pattern, factors, probe);
        kernel.magnitudes(probe, bounds);
        int largest = 0;
        for (int i = 1; i < pattern.order; i++) {
            largest = Double.compare(bounds[i], bounds[largest]) > 0 ? i : largest;
        }
        return largest;
    }
}
