package dev.ladder.expander;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Builds a class of the package {@code sample} in a folder, as ladder-core is built. */
final class Samples {
    /** The vocabulary is not in the jar. */
    private static final Path CORE = Path.of("..", "ladder-core", "target", "javac");

    private Samples() {}

    static String source(String name) throws IOException {
        return Files.readString(Path.of("src", "test", "resources", "sample", name + ".java"));
    }

    /** Returns a loader of what javac wrote. */
    static ClassLoader compile(Path folder, String name, String source) throws IOException {
        Path file = Files.writeString(folder.resolve(name + ".java"), source);
        String classPath = CORE + File.pathSeparator + System.getProperty("java.class.path");
        Path output = folder.resolve("javac");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-XDstringConcat=inline",
                        "-cp",
                        classPath,
                        "-d",
                        output.toString(),
                        file.toString());
        assertThat(exit).as(errors.toString()).isZero();
        return loader(output);
    }

    /** Returns a loader of what the expander made of it. */
    static ClassLoader expand(Path folder) throws IOException {
        Classes classes = Classes.read(folder.resolve("javac"));
        Classes core = Classes.read(CORE);
        core.names().stream()
                .filter(name -> name.startsWith(Variant.VOCABULARY) || name.endsWith("/Variants"))
                .forEach(name -> classes.put(core.bytes(name)));
        Expander.expand(classes);
        classes.write(folder.resolve("classes"));
        return loader(folder.resolve("classes"));
    }

    private static ClassLoader loader(Path folder) throws IOException {
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Samples.class.getClassLoader());
    }
}
