package dev.ladder.banded;

/** How diagonals are read as a matrix, and how that is eliminated. */
record View(boolean pivoted, boolean transposed, boolean periodic) {
    static final View PLAIN = new View(true, false, false);

    View withoutPivoting() {
        return new View(false, transposed, periodic);
    }

    View transpose() {
        return new View(pivoted, !transposed, periodic);
    }

    View wrapAround() {
        return new View(pivoted, transposed, true);
    }
}
