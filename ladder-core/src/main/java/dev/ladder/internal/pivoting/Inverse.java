package dev.ladder.internal.pivoting;

/**
 * A factored matrix G of order 1 or more, as the estimators see it. G is the caller's matrix with rows and columns
 * scaled to entries of about 1, so that vectors of that size stay within range.
 */
public interface Inverse {
    int order();

    boolean isComplex();

    /** Overwrites x with G⁻¹ x, or with G⁻ᴴ x. */
    void solve(Scalars x, boolean adjoint);

    /** Returns |G| v, or |G|ᵀ v. */
    double[] timesModuli(double[] v, boolean transposed);

    /** Returns e such that row i of G is the caller's times 2^e. */
    int rowExponent(int i);

    /** Returns e such that column j of G is the caller's times 2^e. */
    int columnExponent(int j);
}
