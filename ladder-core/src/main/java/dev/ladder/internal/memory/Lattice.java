package dev.ladder.internal.memory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * The byte positions {@code sum of x_k * stride_k}, {@code 0 <= x_k < extent_k}, of a layout's entries. Whether two
 * entries coincide is a bounded linear Diophantine equation, solved here by a search from the longest stride down. For
 * the layouts that people use, each axis leaves one or two candidates.
 */
public final class Lattice {
    private final List<Term> axes = new ArrayList<>();
    private final int elementBytes;

    /** The multiples of a stride from {@code low} to {@code high} times. */
    private record Term(long stride, long low, long high) implements Comparable<Term> {
        @Override
        public int compareTo(Term other) {
            return Long.compare(stride, other.stride);
        }
    }

    public Lattice(int[] extents, long[] strides, int elementBytes) {
        this.elementBytes = elementBytes;
        for (int k = 0; k < extents.length; k++) {
            if (extents[k] > 1) {
                axes.add(new Term(Math.abs(strides[k]) * elementBytes, 0, extents[k] - 1));
            }
        }
        axes.sort(null);
    }

    /** Returns the distance from the first byte to just past the last. */
    long span() {
        long span = elementBytes;
        for (Term axis : axes) {
            span += axis.stride * axis.high;
        }
        return span;
    }

    /** Looks for a nonzero difference of positions that sums to 0, by the longest axis on which they differ. */
    boolean overlapsItself() {
        long reach = 0;
        for (int k = 0; k < axes.size(); k++) {
            Term axis = axes.get(k);
            if (axis.stride <= reach) {
                List<Term> terms = new ArrayList<>(List.of(new Term(axis.stride, 1, axis.high)));
                axes.subList(0, k).forEach(term -> terms.add(new Term(term.stride, -term.high, term.high)));
                if (reaches(terms, 0, 0)) {
                    return true;
                }
            }
            reach += axis.stride * axis.high;
        }
        return false;
    }

    /** Returns whether an entry shares a byte with one of {@code other}, which starts {@code distance} bytes later. */
    boolean overlaps(Lattice other, long distance) {
        List<Term> terms = new ArrayList<>(axes);
        other.axes.forEach(term -> terms.add(new Term(term.stride, -term.high, 0)));
        return reaches(terms, distance - elementBytes + 1, distance + other.elementBytes - 1);
    }

    /** Returns whether some sum of the terms lies in {@code [from, to]}. */
    private static boolean reaches(List<Term> terms, long from, long to) {
        terms.sort(null);
        List<Term> merged = new ArrayList<>();
        for (Term term : terms) {
            if (!merged.isEmpty() && merged.getLast().stride == term.stride) {
                Term same = merged.removeLast();
                merged.add(new Term(term.stride, same.low + term.low, same.high + term.high));
            } else if (term.stride != 0) {
                merged.add(term);
            }
        }
        return search(merged, from, to);
    }

    private static boolean search(List<Term> terms, long from, long to) {
        if (terms.isEmpty()) {
            return from <= 0 && 0 <= to;
        }
        Term longest = terms.getLast();
        List<Term> rest = terms.subList(0, terms.size() - 1);
        long least = 0;
        long most = 0;
        BigInteger divisor = BigInteger.valueOf(longest.stride);
        for (Term term : rest) {
            least += term.stride * term.low;
            most += term.stride * term.high;
            divisor = divisor.gcd(BigInteger.valueOf(term.stride));
        }
        if (Math.ceilDiv(from, divisor.longValue()) > Math.floorDiv(to, divisor.longValue())) {
            return false;
        }
        long last = Math.min(longest.high, Math.floorDiv(to - least, longest.stride));
        for (long x = Math.max(longest.low, Math.ceilDiv(from - most, longest.stride)); x <= last; x++) {
            if (search(rest, from - x * longest.stride, to - x * longest.stride)) {
                return true;
            }
        }
        return false;
    }
}
