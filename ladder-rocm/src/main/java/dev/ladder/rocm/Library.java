package dev.ladder.rocm;

/** What depends on the library that a routine's name comes from. */
enum Library {
    ROCSOLVER("rocsolver", Status.INVALID_SIZE),
    HIPSPARSE("hipsparse", Status.INVALID_VALUE),
    HIPBLAS("hipblas", Status.INVALID_VALUE);

    final String prefix;
    final Status badSize;

    Library(String prefix, Status badSize) {
        this.prefix = prefix;
        this.badSize = badSize;
    }
}
