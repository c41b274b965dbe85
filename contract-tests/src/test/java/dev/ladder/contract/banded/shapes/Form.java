package dev.ladder.contract.banded.shapes;

enum Form {
    TRIDIAGONAL(3),
    PERIODIC(3),
    PENTADIAGONAL(5);

    final int width;

    Form(int width) {
        this.width = width;
    }
}
