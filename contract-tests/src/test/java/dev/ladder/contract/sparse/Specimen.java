package dev.ladder.contract.sparse;

import dev.ladder.Context;
import dev.ladder.data.ElementType;
import dev.ladder.data.Scalar;
import dev.ladder.data.SparsePattern;
import dev.ladder.sparse.SparseCholesky;
import dev.ladder.sparse.SparseFactorization;
import dev.ladder.sparse.SparseLu;
import dev.ladder.sparse.SparseOptions;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A matrix for each form that factors take, with the way to factor it. */
record Specimen<T extends Scalar>(String name, Triplets<T> matrix, boolean cholesky, boolean oneTriangle) {
    static <T extends Scalar> List<Specimen<T>> all(Random random, ElementType<T> type) {
        Triplets<T> flat = Generated.mesh(random, type, 9, 2, 1);
        Triplets<T> heavy = Generated.mesh(random, type, 4, 3, 4);
        Triplets<T> byColumns = flat.listing(IntStream.range(0, flat.pattern().entries())
                .boxed()
                .sorted(Comparator.comparing(flat.pattern()::column))
                .mapToInt(Integer::intValue)
                .filter(entry -> isLargestAtItsPlace(flat, entry))
                .toArray());
        return List.of(
                lu("one unknown", Triplets.dense(type, 3)),
                lu("slots in order", byColumns),
                lu("unsymmetric", Generated.scattered(random, type, 90, 3)),
                lu("many blocks", Generated.scattered(random, type, 120, 1)),
                lu("permuted", Generated.disguised(random, Generated.scattered(random, type, 70, 2), 2)),
                lu("panels", heavy),
                new Specimen<>("Cholesky", Generated.hermitian(flat), true, false),
                new Specimen<>("one triangle", Generated.hermitian(flat), true, true),
                new Specimen<>(
                        "Cholesky in panels", Generated.hermitian(Generated.mesh(random, type, 4, 3, 6)), true, true));
    }

    private static boolean isLargestAtItsPlace(Triplets<?> matrix, int entry) {
        SparsePattern pattern = matrix.pattern();
        return IntStream.range(0, pattern.entries())
                .filter(other ->
                        pattern.row(other) == pattern.row(entry) && pattern.column(other) == pattern.column(entry))
                .allMatch(other -> matrix.modulus(matrix.values(), other) <= matrix.modulus(matrix.values(), entry));
    }

    static <T extends Scalar> Specimen<T> lu(String name, Triplets<T> matrix) {
        return new Specimen<>(name, matrix, false, false);
    }

    /** Returns the entries that the factorization is given. */
    Triplets<T> given() {
        SparsePattern pattern = matrix.pattern();
        return oneTriangle ? matrix.select(entry -> pattern.row(entry) >= pattern.column(entry)) : matrix;
    }

    SparseFactorization<T> factor(Context context) {
        return factor(context, SparseOptions.defaults());
    }

    SparseFactorization<T> factor(Context context, SparseOptions options) {
        return cholesky
                ? SparseCholesky.factor(context, given().matrix(), options.withOneTriangle(oneTriangle))
                : SparseLu.factor(context, given().matrix(), options);
    }
}
