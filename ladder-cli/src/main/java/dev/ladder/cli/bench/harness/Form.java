package dev.ladder.cli.bench.harness;

/** How a function takes its batch. */
public enum Form {
    SINGLE(""),
    BATCHED("_batched"),
    STRIDED("_strided_batched"),
    INTERLEAVED("_interleaved_batched");

    private final String suffix;

    Form(String suffix) {
        this.suffix = suffix;
    }

    public String suffix() {
        return suffix;
    }
}
