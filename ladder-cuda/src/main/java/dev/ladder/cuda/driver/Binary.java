package dev.ladder.cuda.driver;

/** One compiled kernel: a cubin, and the kernel's mangled name in it. */
public record Binary(String symbol, byte[] code) {}
