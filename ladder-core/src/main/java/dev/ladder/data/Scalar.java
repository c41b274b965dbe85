package dev.ladder.data;

/** The four types that solvers compute in. They serve as type arguments, as in {@code Buffer<Float64>}. */
public sealed interface Scalar permits Float32, Float64, Complex64, Complex128 {}
