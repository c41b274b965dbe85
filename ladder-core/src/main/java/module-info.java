/** Direct solvers for systems of known structure, on CPU vector units and threads, and on GPUs. */
module dev.ladder {
    requires static transitive org.jspecify;
    requires static jdk.incubator.vector;
    requires ch.randelshofer.fastdoubleparser;

    exports dev.ladder;
    exports dev.ladder.banded;
    exports dev.ladder.block;
    exports dev.ladder.data;
    exports dev.ladder.io;
    exports dev.ladder.rotation;
    exports dev.ladder.sparse;
    exports dev.ladder.internal.backend to
            dev.ladder.cuda,
            dev.ladder.rocm;
    exports dev.ladder.internal.backend.sparse to
            dev.ladder.cuda;
    exports dev.ladder.internal.symbolic to
            dev.ladder.cuda;
    exports dev.ladder.internal.symbolic.fill to
            dev.ladder.cuda;
    exports dev.ladder.internal.memory to
            dev.ladder.cuda;

    uses dev.ladder.internal.backend.GpuProvider;
}
