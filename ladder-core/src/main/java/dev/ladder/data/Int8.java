package dev.ladder.data;

/** A {@code byte}, for work space. A type argument only: see {@link ElementType#INT8}. */
public final class Int8 {
    private Int8() {}
}
