package dev.ladder.rocm;

/** How a routine takes its batch. */
enum Form {
    SINGLE(""),
    BATCHED("_batched"),
    STRIDED("_strided_batched"),
    INTERLEAVED("_interleaved_batched");

    final String suffix;

    Form(String suffix) {
        this.suffix = suffix;
    }
}
