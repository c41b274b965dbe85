package dev.ladder.powsybl;

/**
 * Where a matrix lies in a {@link Frame}. Rows and columns that it leaves free hold a 1 at their pivots and are
 * otherwise zero, so the frame's matrix is a permutation of diag(Aᵀ, I).
 *
 * @param rows the row of each equation
 * @param columns the column of each variable
 * @param entries the entry of each slot
 * @param ones the pivots of the free rows
 */
record Placement(int[] rows, int[] columns, int[] entries, int[] ones) {}
