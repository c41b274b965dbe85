package dev.ladder.expander;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The class files of one module, by internal name. */
final class Classes {
    private static final String SUFFIX = ".class";

    /** Parses and writes classes that refer to these. */
    final ClassFile format =
            ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofResourceParsing(this::open)
                    .orElse(ClassHierarchyResolver.defaultResolver())
                    .cached()));

    private final Map<String, byte[]> files = new TreeMap<>();

    static Classes read(Path folder) throws IOException {
        Classes classes = new Classes();
        for (String name : namesIn(folder)) {
            classes.files.put(name, Files.readAllBytes(folder.resolve(name + SUFFIX)));
        }
        return classes;
    }

    /** Leaves these classes and no others in a folder. A file that is right already keeps its date. */
    void write(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (String name : namesIn(folder)) {
            if (!files.containsKey(name)) {
                Files.delete(folder.resolve(name + SUFFIX));
            }
        }
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey() + SUFFIX);
            if (!Files.exists(path) || !Arrays.equals(Files.readAllBytes(path), file.getValue())) {
                Files.createDirectories(path.getParent());
                Files.write(path, file.getValue());
            }
        }
    }

    private static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.map(path -> folder.relativize(path).toString().replace('\\', '/'))
                    .filter(path -> path.endsWith(SUFFIX))
                    .map(path -> path.substring(0, path.length() - SUFFIX.length()))
                    .toList();
        }
    }

    /** Reads the vector module from the JDK's image, because this JVM has not resolved it. */
    private @Nullable InputStream open(ClassDesc type) {
        String name = internalName(type);
        if (name.startsWith("jdk/incubator/vector/")) {
            try {
                return Files.newInputStream(Path.of(URI.create("jrt:/jdk.incubator.vector/" + name + SUFFIX)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return contains(name) ? new ByteArrayInputStream(bytes(name)) : null;
    }

    List<String> names() {
        return List.copyOf(files.keySet());
    }

    boolean contains(String name) {
        return files.containsKey(name);
    }

    byte[] bytes(String name) {
        return Objects.requireNonNull(files.get(name), name);
    }

    ClassModel parse(String name) {
        return format.parse(bytes(name));
    }

    void put(byte[] file) {
        files.put(format.parse(file).thisClass().asInternalName(), file);
    }

    void remove(String name) {
        files.remove(name);
    }

    static String internalName(ClassDesc type) {
        String descriptor = type.descriptorString();
        return descriptor.substring(1, descriptor.length() - 1);
    }

    static ClassDesc owner(MethodModel method) {
        return method.parent().orElseThrow().thisClass().asSymbol();
    }

    static String describe(MethodModel method) {
        return internalName(owner(method)).replace('/', '.') + "." + method.methodName();
    }
}
