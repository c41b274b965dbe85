package dev.ladder.cuda.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** NVIDIA's run-time compiler. Thread-safe. */
public final class Nvrtc {
    /** The releases of CUDA whose compilers serve, the preferred one first. */
    private static final int[] RELEASES = {13, 12};

    private final Functions library;

    private Nvrtc(Functions library) {
        this.library = library;
    }

    /**
     * Returns the latest compiler on the library path whose code the driver loads and the card runs.
     *
     * @param driverVersion as 12040 for CUDA 12.4
     * @throws UnsupportedOperationException if there is none, with what is wrong with each
     */
    public static Nvrtc suiting(int driverVersion, int architecture) {
        return suiting(driverVersion, architecture, file -> new NativeLibrary(file, "NVRTC"));
    }

    static Nvrtc suiting(int driverVersion, int architecture, Function<String, Functions> libraries) {
        List<String> objections = new ArrayList<>();
        for (int release : RELEASES) {
            // A driver loads the code of any compiler of its own release, even a later one.
            if (release > driverVersion / 1000) {
                objections.add("the driver is too old for NVRTC " + release);
                continue;
            }
            try {
                Nvrtc nvrtc = new Nvrtc(libraries.apply("libnvrtc.so." + release));
                if (nvrtc.compilesFor(architecture)) {
                    return nvrtc;
                }
                objections.add("NVRTC " + nvrtc.version() + " cannot compile for sm_" + architecture);
            } catch (UnsupportedOperationException missing) {
                objections.add(missing.getMessage());
            }
        }
        throw new UnsupportedOperationException(
                "CUDA's run-time compiler is needed, but " + String.join(", and ", objections));
    }

    private boolean compilesFor(int architecture) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment count = arena.allocate(JAVA_INT);
            call("nvrtcGetNumSupportedArchs", count.address());
            MemorySegment supported = arena.allocate(JAVA_INT, count.get(JAVA_INT, 0));
            call("nvrtcGetSupportedArchs", supported.address());
            return Arrays.stream(supported.toArray(JAVA_INT)).anyMatch(known -> known == architecture);
        }
    }

    public String version() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment major = arena.allocate(JAVA_INT);
            MemorySegment minor = arena.allocate(JAVA_INT);
            call("nvrtcVersion", major.address(), minor.address());
            return major.get(JAVA_INT, 0) + "." + minor.get(JAVA_INT, 0);
        }
    }

    public Binary compile(Source source) {
        try (Arena arena = Arena.ofConfined()) {
            List<String> headers = source.texts().keySet().stream()
                    .filter(name -> !name.equals(source.file()))
                    .toList();
            MemorySegment handle = arena.allocate(JAVA_LONG);
            call(
                    "nvrtcCreateProgram",
                    handle.address(),
                    arena.allocateFrom(source.texts().get(source.file())).address(),
                    arena.allocateFrom(source.file()).address(),
                    headers.size(),
                    strings(arena, headers.stream().map(source.texts()::get).toList()),
                    strings(arena, headers));
            try {
                return build(arena, handle.get(JAVA_LONG, 0), source);
            } finally {
                call("nvrtcDestroyProgram", handle.address());
            }
        }
    }

    private Binary build(Arena arena, long program, Source source) {
        long kernel = arena.allocateFrom(source.kernel()).address();
        call("nvrtcAddNameExpression", program, kernel);
        List<String> options = source.options();
        if (library.call("nvrtcCompileProgram", program, options.size(), strings(arena, options)) != 0) {
            throw new IllegalStateException("cannot compile " + source.kernel() + " with " + options + ": "
                    + fetch(arena, program, "nvrtcGetProgramLog").getString(0));
        }
        MemorySegment symbol = arena.allocate(JAVA_LONG);
        call("nvrtcGetLoweredName", program, kernel, symbol.address());
        return new Binary(
                NativeLibrary.string(symbol.get(JAVA_LONG, 0)),
                fetch(arena, program, "nvrtcGetCUBIN").toArray(JAVA_BYTE));
    }

    private MemorySegment fetch(Arena arena, long program, String getter) {
        MemorySegment size = arena.allocate(JAVA_LONG);
        call(getter + "Size", program, size.address());
        MemorySegment bytes = arena.allocate(size.get(JAVA_LONG, 0));
        call(getter, program, bytes.address());
        return bytes;
    }

    private static long strings(Arena arena, List<String> texts) {
        MemorySegment pointers = arena.allocate(ADDRESS, texts.size());
        for (int i = 0; i < texts.size(); i++) {
            pointers.setAtIndex(ADDRESS, i, arena.allocateFrom(texts.get(i)));
        }
        return pointers.address();
    }

    private void call(String function, long... arguments) {
        int result = library.call(function, arguments);
        if (result != 0) {
            throw new IllegalStateException(function + " failed with error " + result);
        }
    }
}
