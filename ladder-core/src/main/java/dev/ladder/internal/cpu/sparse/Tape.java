package dev.ladder.internal.cpu.sparse;

/**
 * The refactorization of a run of columns, with every index worked out beforehand. Where columns are short, loops over
 * them spend their time starting and stopping; a tape is a few long loops instead. Immutable.
 *
 * <p>The run is computed in a small work array: its entries of L, then those of U, then its pivots. A place is an index
 * into that array, and takes half an int. The work goes in steps, each of single updates, then column updates, then
 * divisions.
 *
 * @param from the first column
 * @param to the column after the last
 * @param slots the slots of the matrix to load
 * @param loads for each, its place in the low half, and the biased exponent of its row's scale in the high half
 * @param stepEnds for each step, the number of ints up to its end in each of the next three arrays
 * @param singles the place to subtract from and that of U's entry, below the index of L's entry
 * @param columns fours of ints: how many columns of a supernode and the place of U's first entry; the index of L's first;
 *     the last column's length; where its places start in {@code places}, after those of earlier columns
 * @param divisions the place of an entry of L and that of its pivot
 * @param places the places that column updates subtract from
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
record Tape(
        int from,
        int to,
        int[] slots,
        int[] loads,
        int[] stepEnds,
        long[] singles,
        int[] columns,
        int[] divisions,
        char[] places) {
    static final int HALF = 16;
    static final int LOW_HALF = 0xFFFF;

    static int halves(int low, int high) {
        return high << HALF | low;
    }
}
