package dev.ladder.internal.memory;

import java.lang.reflect.Array;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The rows of a two- or three-dimensional array of doubles or floats, read as one run. Kernels cannot reach them, so
 * they are copied to and from {@link Memory}. Positions and lengths count reals.
 */
public abstract class NestedArray extends Region {
    private final Rows rows;
    private final long start;

    /** The innermost arrays in row-major order, which are distinct and of one length. */
    public static final class Rows {
        private final Object[] whole;
        private final boolean deep;
        private final int perPlane;
        private final int length;
        private final int realBytes;
        private final Object[] arrays;
        private final IdentityHashMap<Object, Integer> numbers;
        /** Other rows of which none is among these. */
        private final Set<Rows> strangers = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

        public Rows(Object[] whole) {
            this.whole = whole;
            this.deep = whole instanceof Object[][];
            this.realBytes = whole instanceof double[][] || whole instanceof double[][][] ? Double.BYTES : Float.BYTES;
            this.perPlane = !deep ? 1 : whole.length == 0 || whole[0] == null ? 0 : Array.getLength(whole[0]);
            for (int i = 0; deep && i < whole.length; i++) {
                requireLength(whole[i], i, perPlane, false);
            }
            if ((long) whole.length * perPlane > Memory.MAX_ARRAY_LENGTH) {
                throw new IllegalArgumentException("the grid has more rows than a Java array holds");
            }
            this.arrays = deep ? new Object[whole.length * perPlane] : whole.clone();
            for (int i = 0; deep && i < whole.length; i++) {
                System.arraycopy(whole[i], 0, arrays, i * perPlane, perPlane);
            }
            this.length = arrays.length == 0 || arrays[0] == null ? 0 : Array.getLength(arrays[0]);
            this.numbers = new IdentityHashMap<>(arrays.length);
            for (int row = 0; row < arrays.length; row++) {
                requireLength(arrays[row], row, length, true);
                Integer earlier = length == 0 ? null : numbers.put(arrays[row], row);
                if (earlier != null) {
                    throw new IllegalArgumentException("grid" + index(earlier, true) + " and grid" + index(row, true)
                            + " are the same array, but each row needs its own. To share one line among all, wrap it"
                            + " in a Buffer, with the layout Layout.vector(m).batched(count, 0)");
                }
            }
        }

        private void requireLength(Object array, int number, int wanted, boolean row) {
            if (array == null) {
                throw new IllegalArgumentException("grid" + index(number, row) + " is null");
            }
            if (Array.getLength(array) != wanted) {
                throw new IllegalArgumentException("the grid is ragged: grid" + index(number, row) + " has length "
                        + Array.getLength(array) + ", but grid" + index(0, row) + " has length " + wanted);
            }
        }

        private String index(int number, boolean row) {
            return deep && row ? "[" + number / perPlane + "][" + number % perPlane + "]" : "[" + number + "]";
        }

        /** Returns the array's lengths, outermost first. */
        public int[] shape() {
            return deep ? new int[] {whole.length, perPlane, length} : new int[] {whole.length, length};
        }

        /** Returns the first row that the caller has replaced, or -1. */
        @SuppressWarnings("ReferenceEquality")
        private int firstReplaced() {
            for (int i = 0; i < whole.length; i++) {
                Object[] plane = deep ? (Object[]) whole[i] : whole;
                for (int j = 0; j < perPlane; j++) {
                    if (plane == null
                            || (deep && plane.length != perPlane)
                            || plane[deep ? j : i] != arrays[i * perPlane + j]) {
                        return i * perPlane + j;
                    }
                }
            }
            return -1;
        }

        private boolean shareAny(Rows other) {
            if (strangers.contains(other)) {
                return false;
            }
            for (Object array : other.arrays) {
                if (numbers.containsKey(array)) {
                    return true;
                }
            }
            strangers.add(other);
            return false;
        }
    }

    protected NestedArray(Rows rows) {
        super(rows.whole, 0, (long) rows.arrays.length * rows.length * rows.realBytes, null);
        this.rows = rows;
        this.start = 0;
    }

    protected NestedArray(NestedArray parent, long skipped, long reals) {
        super(parent.space(), (parent.start + skipped) * parent.rows.realBytes, reals * parent.rows.realBytes, parent);
        this.rows = parent.rows;
        this.start = parent.start + skipped;
    }

    @Override
    public final boolean isNested() {
        return true;
    }

    /** Requires this to be open, and the caller's array still to hold the rows that it had. */
    public final void requireCurrent(String name) {
        requireOpen(name);
        int row = rows.firstReplaced();
        if (row >= 0) {
            throw new IllegalStateException("row " + rows.index(row, true) + " of " + name
                    + " has been replaced by another array; make a new Grid");
        }
    }

    /** Returns whether a region over another array holds any of the rows. Addresses cannot tell that. */
    @SuppressWarnings("ReferenceEquality")
    public final boolean sharesRowWith(Region other) {
        return other instanceof NestedArray nested
                ? nested.rows.whole != rows.whole && rows.shareAny(nested.rows)
                : rows.numbers.containsKey(other.space());
    }

    /** Evenly spaced runs of reals: each is {@code step} after the last here, and {@code flatStep} in the other memory. */
    public record Runs(long position, long step, long flatPosition, long flatStep, int count, long length) {}

    /** Copies to memory of the same precision if {@code loading}, and else from it. */
    public final void copy(boolean loading, Runs runs, Memory flat) {
        if (runs.length == 0) {
            return;
        }
        // A short loop without divisions lets the processor fetch several rows at once.
        int width = rows.length;
        long rowStep = Math.floorDiv(runs.step, width);
        int indexStep = Math.floorMod(runs.step, width);
        long row = (start + runs.position) / width;
        long index = (start + runs.position) % width;
        for (int k = 0; k < runs.count; k++) {
            long at = runs.flatPosition + k * runs.flatStep;
            int next = (int) row;
            int from = (int) index;
            for (long left = runs.length; left > 0; from = 0) {
                int reals = (int) Math.min(left, width - from);
                copyInRow(loading, rows.arrays[next++], from, flat, at + runs.length - left, reals);
                left -= reals;
            }
            boolean carry = index + indexStep >= width;
            index += carry ? indexStep - width : indexStep;
            row += carry ? rowStep + 1 : rowStep;
        }
    }

    private void copyInRow(boolean loading, Object array, int index, Memory flat, long at, int reals) {
        int place = flat.start + (int) at;
        if (!flat.inArray) {
            copyNative(loading, array, index, flat, at, reals);
        } else if (array instanceof double[] doubles) {
            if (loading) {
                System.arraycopy(doubles, index, flat.doubles, place, reals);
            } else {
                System.arraycopy(flat.doubles, place, doubles, index, reals);
            }
        } else if (loading) {
            System.arraycopy((float[]) array, index, flat.floats, place, reals);
        } else {
            System.arraycopy(flat.floats, place, (float[]) array, index, reals);
        }
    }

    private void copyNative(boolean loading, Object array, int index, Memory memory, long at, int reals) {
        Memory row = array instanceof double[] doubles ? Memory.of(doubles) : Memory.of((float[]) array);
        long size = rows.realBytes;
        if (loading) {
            Memory.copy(row, index * size, memory, at * size, reals * size);
        } else {
            Memory.copy(memory, at * size, row, index * size, reals * size);
        }
    }
}
