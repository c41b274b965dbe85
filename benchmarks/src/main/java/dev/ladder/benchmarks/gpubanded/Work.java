package dev.ladder.benchmarks.gpubanded;

import dev.ladder.Context;
import dev.ladder.banded.BandedMatrix;
import dev.ladder.banded.Pentadiagonal;
import dev.ladder.banded.Tridiagonal;
import dev.ladder.data.Buffer;
import dev.ladder.data.Layout;
import dev.ladder.data.Operand;
import dev.ladder.data.Scalar;
import java.util.List;

/** One row of the table: {@code count} lines of the given order, which are systems or the right-hand sides of one. */
record Work(Form form, Arrangement arrangement, Matrix matrix, int order, int count, boolean hasStatus) {
    Work(Form form, Arrangement arrangement, Matrix matrix, int order, int count) {
        this(form, arrangement, matrix, order, count, true);
    }

    enum Form {
        TRIDIAGONAL("", 3),
        PERIODIC("periodic, ", 3),
        PENTADIAGONAL("pentadiagonal, ", 5);

        final String label;
        final int width;

        Form(String label, int width) {
            this.label = label;
            this.width = width;
        }
    }

    enum Arrangement {
        COLUMNS("right-hand sides"),
        STRIDED("strided"),
        INTERLEAVED("interleaved"),
        AXIS_0("lines along axis 0 of a cube"),
        AXIS_1("lines along axis 1 of a cube"),
        AXIS_2("lines along axis 2 of a cube");

        final String label;

        Arrangement(String label) {
            this.label = label;
        }
    }

    enum Matrix {
        UNPIVOTED("unpivoted"),
        DOMINANT("pivoted, dominant"),
        /** All entries alike, so that about every other step exchanges rows. */
        RANDOM("pivoted, random");

        final String label;

        Matrix(String label) {
            this.label = label;
        }
    }

    /** Returns the call that throws on breakdown. */
    Work withoutStatus() {
        return new Work(form, arrangement, matrix, order, count, false);
    }

    private boolean sharesMatrix() {
        return arrangement != Arrangement.STRIDED && arrangement != Arrangement.INTERLEAVED;
    }

    /** Returns where the diagonals hold the row of an element of the right-hand sides. */
    long entryOf(long element) {
        return sharesMatrix() ? element / sideLayout().increment() % order : element;
    }

    int unknowns() {
        return order * count;
    }

    int diagonalLength() {
        return sharesMatrix() ? order : unknowns();
    }

    /** Returns the elements that any solver must read or write. */
    double leastElements() {
        return (double) form.width * diagonalLength() + 2.0 * unknowns();
    }

    Layout diagonalLayout() {
        return sharesMatrix() ? Layout.vector(order) : sideLayout();
    }

    Layout sideLayout() {
        return switch (arrangement) {
            case COLUMNS -> Layout.matrix(order, count);
            case STRIDED -> Layout.strided(order, count);
            case INTERLEAVED -> Layout.interleaved(order, count);
            case AXIS_0 -> Layout.alongAxis(0, order, order, order);
            case AXIS_1 -> Layout.alongAxis(1, order, order, order);
            case AXIS_2 -> Layout.alongAxis(2, order, order, order);
        };
    }

    <T extends Scalar> BandedMatrix<T> matrixIn(Context context, List<Buffer<T>> diagonals) {
        List<Operand<T>> d =
                diagonals.stream().map(buffer -> buffer.as(diagonalLayout())).toList();
        BandedMatrix<T> pivoted = switch (form) {
            case TRIDIAGONAL -> Tridiagonal.of(context, d.get(0), d.get(1), d.get(2));
            case PERIODIC ->
                Tridiagonal.of(context, d.get(0), d.get(1), d.get(2)).periodic();
            case PENTADIAGONAL -> Pentadiagonal.of(context, d.get(0), d.get(1), d.get(2), d.get(3), d.get(4));
        };
        return matrix == Matrix.UNPIVOTED ? pivoted.withoutPivoting() : pivoted;
    }

    @Override
    public String toString() {
        return form.label + matrix.label + ", m = " + order + (count == 1 ? "" : ", " + count + " " + arrangement.label)
                + (hasStatus ? "" : ", no status");
    }
}
