package dev.ladder.cuda.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** NVIDIA's run-time compiler. Thread-safe. */
public final class Nvrtc {
    private final NativeLibrary library = new NativeLibrary("libnvrtc.so.13", "CUDA 13's run-time compiler");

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
