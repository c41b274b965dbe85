package dev.ladder.internal.cpu.sparse;

/**
 * The refactorization of a run of columns, with every index worked out beforehand. Where columns are short, loops over
 * them spend their time starting and stopping; a tape is a few long loops instead. Immutable.
 *
 * <p>The run is computed in a small work array: its entries of L, then those of U, then its pivots, then {@link #SPARE}
 * places for padding to write to. An instruction starts with a word that holds its code in the low half and a place in
 * the work array in the high half. Its second word is an index into the values of L.
 *
 * @param from the first column
 * @param to the column after the last
 * @param slots the slots of the matrix to load
 * @param loads for each, its place in the low half, and the biased exponent of its row's scale in the high half
 * @param code the instructions, in an order that keeps like ones together and dependent ones apart
 * @param places the places that {@link #UPDATE_4} subtracts from
 */
@SuppressWarnings("ArrayRecordComponent") // Shared, never written, never compared.
record Tape(int from, int to, int[] slots, int[] loads, int[] code, char[] places) {
    /**
     * Subtracts a column of L times the entry at the place. Further words hold two places to subtract from each, and the
     * last of them is negative.
     */
    static final int UPDATE_1 = 0;

    /** The same for two columns of a supernode. The third word is the second column's index. */
    static final int UPDATE_2 = 1;

    /** The same for four. The third word is the last column's length, the fourth an index into {@link #places}. */
    static final int UPDATE_4 = 2;

    /** Divides one entry by the pivot at the place, and stores it in L. */
    static final int DIVIDE_1 = 3;

    static final int DIVIDE_2 = 4;
    static final int DIVIDE_4 = 5;

    static final int HALF = 16;
    static final int LOW_HALF = 0xFFFF;
    static final int PLACES = 1 << 15;
    static final int SPARE = 8;

    long bytes() {
        return (long) Integer.BYTES * (slots.length + loads.length + code.length) + (long) Character.BYTES * places.length;
    }
}
