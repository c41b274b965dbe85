package dev.ladder.sparse;

import dev.ladder.data.Buffer;
import dev.ladder.data.Scalar;
import dev.ladder.internal.backend.Arguments;
import dev.ladder.internal.backend.Backend;
import dev.ladder.internal.backend.CsrKernels.Triangles;
import java.util.List;

/**
 * Joins and separates L and U. The host, which reads the indices to check them, also writes them; the back end moves
 * the values. It follows the caller's own row pointers, so these are always read afresh.
 */
final class CsrTriangles {
    private CsrTriangles() {}

    static <T extends Scalar> void sum(Backend backend, CsrMatrix<T> lower, CsrMatrix<T> upper, CsrMatrix<T> sum) {
        int order = sum.order();
        requireOutput(backend, "sum", sum, sum);
        Arguments.atLeast("lower's number of entries", lower.entries(), order);
        requireEntries("sum", sum, (long) lower.entries() - order + upper.entries());
        int[] pointers = new int[order + 1];
        int[] columns = new int[sum.entries()];
        if (sum.entries() == 0) {
            sum.writeIndices(pointers, columns);
            return;
        }
        CsrIndices left = readInput(backend, "lower", lower, "sum", sum);
        CsrIndices right = readInput(backend, "upper", upper, "sum", sum);
        for (int i = 0; i < order; i++) {
            if (left.pointers[i + 1] == left.pointers[i]) {
                throw new IllegalArgumentException("lower's row " + i + " is empty, but must end in its diagonal");
            }
        }
        for (int i = 0; i < order; i++) {
            int middle = append(left, left.pointers[i], left.pointers[i + 1] - 1, columns, pointers[i]);
            pointers[i + 1] = append(right, right.pointers[i], right.pointers[i + 1], columns, middle);
        }
        sum.writeIndices(pointers, columns);
        backend.csr().sum(triangles(lower, upper), sum.values());
    }

    static <T extends Scalar> void split(Backend backend, CsrMatrix<T> sum, CsrMatrix<T> lower, CsrMatrix<T> upper) {
        int order = sum.order();
        requireOutput(backend, "lower", lower, sum);
        requireOutput(backend, "upper", upper, sum);
        requireApart("lower", lower, "upper", upper);
        requireApart("sum", sum, "upper", upper);
        CsrIndices whole = sum.entries() == 0
                ? CsrIndices.checked("sum", new int[order + 1], new int[0])
                : readInput(backend, "sum", sum, "lower", lower);
        int below = whole.entriesBelowDiagonal();
        requireEntries("lower", lower, (long) below + order);
        requireEntries("upper", upper, sum.entries() - below);
        int[] lowerPointers = new int[order + 1];
        int[] upperPointers = new int[order + 1];
        int[] lowerColumns = new int[lower.entries()];
        int[] upperColumns = new int[upper.entries()];
        for (int i = 0; i < order; i++) {
            int middle = whole.lowerEnd(i);
            int diagonal = append(whole, whole.pointers[i], middle, lowerColumns, lowerPointers[i]);
            lowerColumns[diagonal] = i;
            lowerPointers[i + 1] = diagonal + 1;
            upperPointers[i + 1] = append(whole, middle, whole.pointers[i + 1], upperColumns, upperPointers[i]);
        }
        lower.writeIndices(lowerPointers, lowerColumns);
        upper.writeIndices(upperPointers, upperColumns);
        if (order > 0) {
            backend.csr().split(sum.values(), triangles(lower, upper));
        }
    }

    /** Copies the columns of a run of entries to {@code target} at {@code next}, and returns where they end. */
    private static int append(CsrIndices source, int from, int to, int[] target, int next) {
        System.arraycopy(source.columns, from, target, next, to - from);
        return next + to - from;
    }

    private static <T extends Scalar> Triangles<T> triangles(CsrMatrix<T> lower, CsrMatrix<T> upper) {
        return new Triangles<>(lower.rowPointers(), lower.values(), upper.rowPointers(), upper.values());
    }

    private static <T extends Scalar> CsrIndices readInput(
            Backend backend, String name, CsrMatrix<T> input, String outputName, CsrMatrix<T> output) {
        input.requireReadable(backend, name, output.values().type(), output.order());
        requireApart(name, input, outputName, output);
        return input.readIndices(name);
    }

    private static <T extends Scalar> void requireOutput(
            Backend backend, String name, CsrMatrix<T> output, CsrMatrix<T> sum) {
        output.requireReadable(backend, name, sum.values().type(), sum.order());
        List<Buffer<?>> buffers = buffers(output);
        for (int i = 0; i < buffers.size(); i++) {
            Arguments.writable(backend, name, buffers.get(i));
            Arguments.disjoint(name, buffers.get(i), "itself", buffers.get((i + 1) % buffers.size()));
        }
    }

    private static void requireApart(String name, CsrMatrix<?> matrix, String outputName, CsrMatrix<?> output) {
        buffers(output).forEach(written -> matrix.requireApartFrom(name, outputName, written));
    }

    private static List<Buffer<?>> buffers(CsrMatrix<?> matrix) {
        return List.of(matrix.rowPointers(), matrix.columnIndices(), matrix.values());
    }

    private static void requireEntries(String name, CsrMatrix<?> output, long entries) {
        if (output.entries() != entries) {
            throw new IllegalArgumentException(
                    name + " has room for " + output.entries() + " entries, but must have " + entries);
        }
    }
}
