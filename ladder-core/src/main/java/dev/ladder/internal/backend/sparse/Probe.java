package dev.ladder.internal.backend.sparse;

import java.util.List;

/**
 * A test of factors by systems whose solutions are known: for each z, solve A x = A z. If A is singular, x misses z by a
 * multiple of a null vector that is about as large as z, however the factors were rounded. Growth and underflow in the
 * factors show too. Scaling the rows of A by powers of two changes nothing.
 *
 * @param solutions real vectors with pseudo-random signs and digits, by column of A
 * @param limit the factors pass if each |x(i) - z(i)| is below this times |z(i)|
 */
public record Probe(List<double[]> solutions, double limit) {}
