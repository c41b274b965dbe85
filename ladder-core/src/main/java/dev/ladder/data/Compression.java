package dev.ladder.data;

import dev.ladder.internal.memory.Memory;
import java.util.Arrays;

/** Sorts a matrix's entries into compressed lines, which are its rows or its columns, in linear time. */
final class Compression {
    private Compression() {}

    /** Entry k lies in line {@code lines[k]}, at {@code indices[k]}. */
    static <T extends Scalar> SparseMatrix.Compressed<T> of(
            Buffer<T> values, int[] lines, int lineCount, int[] indices, int lineLength) {
        Memory given = HostBuffer.readable("the buffer of the matrix's values", values);
        int[] listed = new int[lines.length];
        Arrays.setAll(listed, entry -> entry);
        int[] sorted = sortedBy(lines, lineCount, sortedBy(indices, lineLength, listed));
        int[] pointers = new int[lineCount + 1];
        // The entries from firsts[k] up to the next of these share the k-th position.
        int[] firsts = new int[sorted.length + 1];
        int count = 0;
        for (int p = 0; p < sorted.length; p++) {
            if (p == 0 || lines[sorted[p]] != lines[sorted[p - 1]] || indices[sorted[p]] != indices[sorted[p - 1]]) {
                pointers[lines[sorted[p]] + 1]++;
                firsts[count++] = p;
            }
        }
        firsts[count] = sorted.length;
        accumulate(pointers);
        int parts = values.type().parts();
        int[] distinct = new int[count];
        HostBuffer<T> sums = HostBuffer.zeros(values.type(), count);
        for (int k = 0; k < count; k++) {
            distinct[k] = indices[sorted[firsts[k]]];
            for (int part = 0; part < parts; part++) {
                double sum = -0.0;
                for (int p = firsts[k]; p < firsts[k + 1]; p++) {
                    sum += given.real((long) sorted[p] * parts + part);
                }
                sums.setReal((long) k * parts + part, sum);
            }
        }
        return new SparseMatrix.Compressed<>(pointers, distinct, sums);
    }

    /** A stable counting sort. */
    private static int[] sortedBy(int[] keys, int keyCount, int[] entries) {
        int[] next = new int[keyCount + 1];
        for (int key : keys) {
            next[key + 1]++;
        }
        accumulate(next);
        int[] sorted = new int[entries.length];
        for (int entry : entries) {
            sorted[next[keys[entry]]++] = entry;
        }
        return sorted;
    }

    private static void accumulate(int[] counts) {
        for (int k = 1; k < counts.length; k++) {
            counts[k] += counts[k - 1];
        }
    }
}
