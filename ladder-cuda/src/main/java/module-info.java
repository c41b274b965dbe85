/** The NVIDIA GPU back end. It exports nothing: {@code Context.gpu()} finds it as a service. */
module dev.ladder.cuda {
    requires dev.ladder;

    provides dev.ladder.internal.backend.GpuProvider with
            dev.ladder.cuda.CudaProvider;
}
