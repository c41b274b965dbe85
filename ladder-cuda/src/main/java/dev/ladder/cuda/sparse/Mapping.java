package dev.ladder.cuda.sparse;

/**
 * The addresses of an order and of scales, or 0 for none, between a vector of the caller's and one of the factors':
 * {@code Mapping} of {@code sparse_vectors.cu}.
 */
record Mapping(long order, long scales) {
    long[] words() {
        return new long[] {order, scales};
    }
}
