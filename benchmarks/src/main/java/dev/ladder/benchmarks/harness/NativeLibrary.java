package dev.ladder.benchmarks.harness;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;

/** A peer's shared library, from {@code LADDER_PEERS/lib} or the library path. */
public record NativeLibrary(String name, SymbolLookup symbols) {
    /** A C function whose arguments are all integers or addresses. Cast its result to the width that it has. */
    public record Function(MethodHandle spread) {
        public long call(long... arguments) {
            try {
                return (long) spread.invokeExact(arguments);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static Optional<NativeLibrary> find(String name, String file) {
        Path inPrefix = Path.of(System.getenv().getOrDefault("LADDER_PEERS", "/"), "lib", file);
        try {
            String location = Files.exists(inPrefix) ? inPrefix.toString() : file;
            return Optional.of(new NativeLibrary(name, SymbolLookup.libraryLookup(location, Arena.global())));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    public static NativeLibrary load(String name, String file) {
        return find(name, file).orElseThrow(() -> new MissingException(file + " was not found; see LADDER_PEERS"));
    }

    public Function function(String symbol, int arity) {
        MemoryLayout[] words = Collections.nCopies(arity, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new);
        return new Function(Linker.nativeLinker()
                .downcallHandle(symbols.findOrThrow(symbol), FunctionDescriptor.of(ValueLayout.JAVA_LONG, words))
                .asSpreader(long[].class, arity));
    }

    /** Calls a function that returns 0 on success. It links each time, so keep it out of timed code. */
    public void check(String symbol, long... arguments) {
        require(symbol, function(symbol, arguments.length).call(arguments));
    }

    public static void require(String what, long status) {
        if ((int) status != 0) {
            throw new IllegalStateException(what + " returned " + (int) status);
        }
    }
}
