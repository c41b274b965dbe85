/**
 * Left-looking supernodal Cholesky and LU, for factors with heavy fill (Ng and Peyton, SIAM J. Sci. Comput. 14, 1993).
 *
 * <p>The factor's columns are cut into panels. Each panel gathers its entries of the matrix, subtracts one dense
 * product for every earlier panel that has rows among its columns, and is then factored. One thread does all of that,
 * in a fixed order, so the bits do not depend on the number of threads.
 */
@NullMarked
package dev.ladder.internal.cpu.sparse.supernodal;

import org.jspecify.annotations.NullMarked;
