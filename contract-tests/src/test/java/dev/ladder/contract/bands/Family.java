package dev.ladder.contract.bands;

import dev.ladder.BatchStatus;
import dev.ladder.Context;
import dev.ladder.Factorization;
import dev.ladder.LinearSolver;
import dev.ladder.banded.BandedFactors;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.GeneralBand;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.block.BlockFactors;
import dev.ladder.block.BlockTridiagonal;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** The kinds of banded and block matrices, behind one face. Orders are multiples of {@link #BLOCK}. */
enum Family {
    TRIDIAGONAL(1),
    RING(1),
    PENTADIAGONAL(2),
    BAND(7),
    DEFINITE_BAND(7),
    BLOCKS(0),
    DEFINITE_BLOCKS(0);

    static final int BLOCK = 3;

    private final int width;

    /** Makes an operand of the entries that two functions of a place name. */
    interface Entries<T> {
        Operand<T> operand(int rows, int columns, IntBinaryOperator row, IntBinaryOperator column);
    }

    Family(int width) {
        this.width = width;
    }

    boolean isHermitian() {
        return this == DEFINITE_BAND || this == DEFINITE_BLOCKS;
    }

    /** Returns the kind of matrix that needs exchanges, or none. */
    Square.Kind kind(boolean exchanges) {
        if (isHermitian()) {
            return exchanges ? Square.Kind.INDEFINITE : Square.Kind.DEFINITE;
        }
        return exchanges ? Square.Kind.EXCHANGED : Square.Kind.DOMINANT;
    }

    boolean holds(int i, int j, int order) {
        return switch (this) {
            case RING -> Math.floorMod(j - i + 1, order) <= 2;
            case BLOCKS, DEFINITE_BLOCKS -> Math.abs(i / BLOCK - j / BLOCK) <= 1;
            default -> Math.abs(i - j) <= width;
        };
    }

    <T extends Scalar> LinearSolver<T> matrix(Context context, int order, Entries<T> entries) {
        if (width == 0) {
            IntBinaryOperator row = (i, j) -> j - j % BLOCK + i;
            Operand<T> lower =
                    entries.operand(BLOCK, order - BLOCK, (i, j) -> row.applyAsInt(i, j) + BLOCK, (_, j) -> j);
            Operand<T> diagonal = entries.operand(BLOCK, order, row, (_, j) -> j);
            return isHermitian()
                    ? BlockTridiagonal.positiveDefinite(context, lower, diagonal)
                    : BlockTridiagonal.of(
                            context, lower, diagonal, entries.operand(BLOCK, order - BLOCK, row, (_, j) -> j + BLOCK));
        }
        List<Operand<T>> d = IntStream.rangeClosed(-width, isHermitian() ? 0 : width)
                .mapToObj(k -> width > 2
                        ? entries.operand(
                                Math.max(order - Math.abs(k), 0),
                                1,
                                (i, _) -> i + Math.max(-k, 0),
                                (i, _) -> i + Math.max(k, 0))
                        : entries.operand(
                                order, 1, (i, _) -> i, (i, _) -> this == RING ? Math.floorMod(i + k, order) : i + k))
                .toList();
        return switch (this) {
            case TRIDIAGONAL -> Tridiagonal.of(context, d.get(0), d.get(1), d.get(2));
            case RING -> Tridiagonal.of(context, d.get(0), d.get(1), d.get(2)).periodic();
            case PENTADIAGONAL -> Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
            case BAND -> GeneralBand.of(context, width, d);
            default -> GeneralBand.of(context, width, d).positiveDefinite();
        };
    }

    static <T extends Scalar> Factorization<T> factor(LinearSolver<T> a) {
        return a instanceof BandedMatrix<T> band ? band.factor() : ((BlockTridiagonal<T>) a).factor();
    }

    static <T extends Scalar> void refactor(Factorization<T> factors, LinearSolver<T> a) {
        if (a instanceof BandedMatrix<T> band) {
            ((BandedFactors<T>) factors).refactor(band);
        } else {
            ((BlockFactors<T>) factors).refactor((BlockTridiagonal<T>) a);
        }
    }

    static <T extends Scalar> void refactor(Factorization<T> factors, LinearSolver<T> a, BatchStatus status) {
        if (a instanceof BandedMatrix<T> band) {
            ((BandedFactors<T>) factors).refactor(band, status);
        } else {
            ((BlockFactors<T>) factors).refactor((BlockTridiagonal<T>) a, status);
        }
    }
}
