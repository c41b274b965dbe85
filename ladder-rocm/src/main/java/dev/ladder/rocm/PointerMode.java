package dev.ladder.rocm;

/** Where the rotations find their coefficients. On a CPU context, both modes take host buffers. */
public enum PointerMode {
    /** In host memory. Results written there are ready on return. */
    HOST,
    /** In the back end's memory. */
    DEVICE
}
